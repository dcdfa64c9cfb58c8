package io.clusterboost.contracts.example;

import io.clusterboost.mapping.Terms;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of a folder, by name. A position is a file's name. */
record FolderSource(Path folder) implements Source<Path> {

    @Override
    public String describe() {
        return folder.toString();
    }

    @Override
    public Terms terms(String settings) {
        return Terms.NONE.withFixed("the source's folder", folder);
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        List<String> names = namesIn(Range.ALL);
        if (names.isEmpty()) {
            return new Plan("", List.of(), 0);
        }
        // One range is enough, since idle workers have it split.
        return new Plan("", List.of(new Range(null, names.get(names.size() - 1))), names.size());
    }

    @Override
    public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        List<String> names = namesIn(range);
        int kept = (int) Math.min(names.size() / 2, keepAtMost);
        return kept < Math.max(1, keepAtLeast) ? Optional.empty() : Optional.of(names.get(kept - 1));
    }

    @Override
    public Cursor<Path> open(String settings, Range range) {
        Deque<String> left = new ArrayDeque<>(namesIn(range));
        return (maxRows, maxBytes) -> {
            List<String> names = new ArrayList<>();
            while (names.size() < maxRows && !left.isEmpty()) {
                names.add(left.remove());
            }
            return Page.of(describe(), names.stream().map(folder::resolve).toList(), names::get, left.isEmpty());
        };
    }

    private List<String> namesIn(Range range) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> range.after() == null || name.compareTo(range.after()) > 0)
                    .filter(name -> range.through() == null || name.compareTo(range.through()) <= 0)
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
