package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.mapping.internal.storage.StoredFile;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.blocks.FileInput;
import io.clusterboost.readers.internal.page.Sizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A plan's files, with their lines numbered on from one to the next. A position is such a number, and stands after the
 * records that begin on that line or earlier. Any number will do, so a split never falls inside a record.
 */
public final class PlannedFiles {

    private final List<PlannedFile> files;
    private final String settings;

    /** The lines before each file, and last the total. */
    private final long[] before;

    private PlannedFiles(List<PlannedFile> files, String settings) {
        this.files = files;
        this.settings = settings;
        this.before = new long[files.size() + 1];
        for (int index = 0; index < files.size(); index++) {
            before[index + 1] = before[index] + files.get(index).plan().lines();
        }
    }

    public static PlannedFiles plan(FileInput input, FileOptions options, Shape<?> shape) {
        List<PlannedFile> files = options.copies.get().orElseGet(input.files()).stream()
                .map(file -> PlannedFile.plan(file, input.node(), options, shape))
                .toList();
        return new PlannedFiles(
                files, files.stream().map(file -> file.plan().encode()).collect(Collectors.joining(" ")));
    }

    /** Files that have come to match the pattern since are no part of the run. */
    public static PlannedFiles planned(String settings, FileInput input, FileOptions options, Shape<?> shape) {
        List<StoredFile> found = new ArrayList<>(options.copies.get().orElseGet(input.files()));
        List<PlannedFile> files = new ArrayList<>();
        for (FilePlan plan :
                Arrays.stream(settings.split(" ")).map(FilePlan::decode).toList()) {
            StoredFile file = found.stream()
                    .filter(each -> !input.several() || each.name().equals(plan.name()))
                    .findFirst()
                    .orElseThrow(() -> new BadDataException("The file " + plan.name() + " does not exist."));
            found.remove(file);
            files.add(PlannedFile.planned(input.node().shared(file, plan.blocks()), plan, options, shape));
        }
        return new PlannedFiles(files, settings);
    }

    public String settings() {
        return settings;
    }

    public List<PlannedFile> all() {
        return files;
    }

    long linesBefore(int file) {
        return before[file];
    }

    /** The index of the file that holds this line, or the number of files if none does. */
    int fileOf(long line) {
        int file = 0;
        while (file < files.size() && before[file + 1] < line) {
            file++;
        }
        return file;
    }

    long start(Range range) {
        return range.after() == null ? files.get(0).plan().layout().headLines() : Long.parseLong(range.after());
    }

    public long end(Range range) {
        return range.through() == null ? before[files.size()] : Long.parseLong(range.through());
    }

    public Plan divide(int partitions, long fewestRows) {
        long start = start(Range.ALL);
        long lines = end(Range.ALL) - start;
        long bytes = files.stream().mapToLong(file -> file.plan().size()).sum();
        int count = Sizes.ranges(Math.max(lines, bytes / Sizes.USUAL_LINE_BYTES), partitions, fewestRows);
        List<Range> ranges = new ArrayList<>();
        Range rest = Range.ALL;
        for (int cut = 1; cut < count; cut++) {
            Optional<String> position = cutNear(start + lines * cut / count, rest);
            if (position.isPresent()) {
                ranges.add(new Range(rest.after(), position.get()));
                rest = new Range(position.get(), null);
            }
        }
        ranges.add(rest);
        return new Plan(settings, ranges, lines);
    }

    public Optional<String> split(Range range, long keepAtLeast, long keepAtMost) {
        long half = (end(range) - start(range)) / 2;
        return half < Math.max(1, keepAtLeast)
                ? Optional.empty()
                : cutNear(start(range) + Math.min(half, keepAtMost), range);
    }

    private Optional<String> cutNear(long line, Range range) {
        int file = Math.min(fileOf(line), files.size() - 1);
        return Arrays.stream(files.get(file).plan().cutsNear(line - before[file]))
                .map(cut -> before[file] + cut)
                .filter(cut -> cut > start(range) && cut < end(range))
                .mapToObj(Long::toString)
                .findFirst();
    }
}
