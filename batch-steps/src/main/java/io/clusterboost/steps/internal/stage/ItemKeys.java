package io.clusterboost.steps.internal.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.readers.Page;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.query.PlanningSession;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunContext;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each item at each stage a key that is the same on every node, after a takeover and after a restart, and that no
 * other item of any job instance has. It is a UUID, so it shows nothing of the row. Thread-safe.
 */
public final class ItemKeys {

    private static final String SOURCE = "keys";

    private final String runId;
    private final String lasting;
    private final boolean positionsAreKeys;

    /** @param positionsAreKeys false where a position only counts the items before it */
    public ItemKeys(RunContext run, PlanFacts facts, boolean positionsAreKeys) {
        this.runId = run.runId().orElseThrow();
        this.lasting = run.firstRunId() + facts.find(SOURCE).orElse(runId);
        this.positionsAreKeys = positionsAreKeys;
    }

    /** Notes what the plan's positions refer to: a table and its key, or files and the checksums of their content. */
    public static PlanFacts notedIn(PlanFacts facts, Source<?> source, String settings) {
        return facts.with(SOURCE, digest(source.describe() + " " + PlanningSession.headOf(settings)));
    }

    /** The key of the item with this {@link Part#path} among those of a row. */
    public String of(String stage, Page<?> page, int index, String path) {
        return of(stage, page.positionAfter(index), () -> page.placeOf(index), path);
    }

    public String of(String stage, @Nullable String position, Supplier<String> place, String path) {
        // Under a new plan a row's number may name another row, which must not get the first one's answer.
        String row = position != null && positionsAreKeys ? lasting + " " + position : runId + " " + place.get();
        return digest(stage + path + "\n" + row);
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
