package io.clusterboost.readers.internal.stock;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.query.PlanningSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.DigestUtils;

/** What is left for a stock step's reader to read, as one text in the step's context. */
final class Bookmark {

    /** The context is saved with every chunk. Longer settings, as of a large file, are planned again and compared. */
    private static final int LONGEST_KEPT = 200;

    private static final String DIGEST = "md5:";
    private static final String LOST = "lost";

    private final String settings;
    private final String keptSettings;
    private final SortedMap<Integer, Range> unread = new TreeMap<>();
    private boolean lost;
    private boolean moved;

    Bookmark(String settings, List<Range> ranges) {
        this.settings = settings;
        this.keptSettings = kept(settings);
        ranges.forEach(range -> unread.put(unread.size(), range));
    }

    static Bookmark decode(String text, String input, Supplier<Plan> planAgain) {
        if (text.equals(LOST)) {
            throw cannotResume(input);
        }
        List<String> tokens = StoredText.split(text);
        String settings = tokens.get(0).startsWith(DIGEST)
                ? PlanningSession.headOf(planAgain.get().settings()) + PlanningSession.tailOf(tokens.get(0))
                : tokens.get(0);
        if (!kept(settings).equals(tokens.get(0))) {
            throw new BadDataException(input + " has changed since this step began. Put it back, or start a new run.");
        }
        List<Range> ranges = new ArrayList<>();
        for (int at = 1; at < tokens.size(); at += 2) {
            ranges.add(new Range(position(tokens.get(at)), position(tokens.get(at + 1))));
        }
        return new Bookmark(settings, ranges);
    }

    String encode() {
        List<String> tokens = new ArrayList<>(List.of(keptSettings));
        for (Range range : unread.values()) {
            tokens.add(Objects.requireNonNullElse(range.after(), ""));
            tokens.add(Objects.requireNonNullElse(range.through(), ""));
        }
        return lost && !unread.isEmpty() ? LOST : StoredText.join(tokens);
    }

    String settings() {
        return settings;
    }

    SortedMap<Integer, Range> unread() {
        return unread;
    }

    /** Notes that so many of the batch's rows have been handed out. */
    void advance(int range, Page<?> batch, int rows) {
        moved |= rows > 0;
        if (batch.last() && rows == batch.items().size()) {
            unread.remove(range);
        } else if (rows > 0) {
            String position = batch.positionAfter(rows - 1);
            lost |= position == null;
            unread.computeIfPresent(range, (index, old) -> new Range(position, old.through()));
        }
    }

    /** Whether a row has been handed out since this was made or decoded. */
    boolean hasMoved() {
        return moved;
    }

    void requireResumable(String input) {
        if (lost) {
            throw cannotResume(input);
        }
    }

    private static IllegalStateException cannotResume(String input) {
        return new IllegalStateException(input + " has no unique key, so reading cannot resume after the rows that"
                + " were committed. Name a key, or undo those rows and start a new job instance.");
    }

    private static String kept(String settings) {
        String head = PlanningSession.headOf(settings);
        return head.length() <= LONGEST_KEPT
                ? settings
                : DIGEST + DigestUtils.md5DigestAsHex(head.getBytes(UTF_8)) + PlanningSession.tailOf(settings);
    }

    private static @Nullable String position(String token) {
        return token.isEmpty() ? null : token;
    }
}
