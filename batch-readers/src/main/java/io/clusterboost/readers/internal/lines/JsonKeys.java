package io.clusterboost.readers.internal.lines;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.internal.blocks.Block;
import io.clusterboost.readers.internal.blocks.BlockReader;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.file.FilePlan;
import io.clusterboost.readers.internal.file.RecordFields;
import io.clusterboost.readers.internal.file.RecordParser;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the columns of a JSON Lines file, which are the keys of its objects. An object may leave any out, so the search
 * goes on to the end of the file unless it has found all that are wanted.
 */
record JsonKeys(Content content, FilePlan plan, List<String> ignored, Shape<?> shape) {

    /** Beyond this many, keys are data and no columns. */
    static final int MOST = 1000;

    List<String> find() {
        List<Block> rows = plan.blocks().subList(1, plan.blocks().size());
        Set<String> keys = keysIn(rows.subList(0, Math.min(1, rows.size())));
        if (takesAnyKey() || !missing(keys).isEmpty()) {
            plan.stretches().parallelStream()
                    .map(this::keysIn)
                    .toList()
                    .forEach(found -> found.forEach(key -> add(key, keys)));
        }
        List<String> names = new ArrayList<>(keys);
        names.removeIf(name -> isSecondSpelling(name, keys));
        return keys.isEmpty() ? named().stream().map(Column::name).toList() : withAbsent(names);
    }

    /** Programs leave out the keys of nulls, so a record's component may be in no line. It may also be misspelt. */
    private List<String> withAbsent(List<String> names) {
        List<String> absent = missing(names).stream()
                .filter(column -> column.required() && !shape.isMap())
                .map(Column::name)
                .toList();
        List<String> unread = names.stream()
                .filter(name -> wantedAs(name).isEmpty() && ColumnNames.indexOf(name, ignored) < 0)
                .toList();
        if (!absent.isEmpty() && !unread.isEmpty()) {
            throw new BadDataException(content.name() + " has no key for " + String.join(", ", absent)
                    + ", and nothing takes its " + BadValueException.showAll(unread)
                    + ". Make the names agree or, if they are unrelated, list the file's in the setting ignore.");
        }
        return Stream.concat(names.stream(), absent.stream()).toList();
    }

    private Set<String> keysIn(List<Block> blocks) {
        Set<String> keys = new LinkedHashSet<>();
        List<String> ofLine = new ArrayList<>();
        RecordFields fields = new RecordFields(1);
        RecordParser parser = new JsonLinesParser(List.of(), content.charset(), fields, ofLine::add);
        try (BlockReader reader = new BlockReader(content, plan.seekable(), plan.blocks())) {
            for (Block block : blocks) {
                for (parser.begin(reader.load(block), block.length()); parser.next(); ofLine.clear()) {
                    if (!ofLine.isEmpty()
                            && block.firstLine() + fields.line() - 1
                                    != plan.ends().trailerLine()) {
                        ofLine.forEach(key -> add(key, keys));
                    }
                }
            }
        }
        return keys;
    }

    private void add(String key, Set<String> keys) {
        if (keys.size() < MOST || keys.contains(key) || !wantedAs(key).isEmpty()) {
            keys.add(key);
        } else if (takesAnyKey()) {
            throw new BadDataException(content.name() + " has more than " + MOST
                    + " different keys. Read it into a class, or into the columns of a table.");
        }
    }

    /** Lines may spell one wanted name differently. The spelling that is closest to it then stands for all. */
    private boolean isSecondSpelling(String name, Set<String> keys) {
        List<Column> wanted = wantedAs(name);
        if (wanted.size() != 1) {
            return false;
        }
        String own = wanted.get(0).name();
        return !keys.stream()
                .filter(key -> ColumnNames.key(key).equals(ColumnNames.key(own)))
                .min(Comparator.comparing(key -> key.equals(own) ? 0 : key.equalsIgnoreCase(own) ? 1 : 2))
                .orElseThrow()
                .equals(name);
    }

    private List<Column> missing(Collection<String> keys) {
        Set<String> found = Stream.concat(keys.stream(), ignored.stream())
                .map(ColumnNames::key)
                .collect(Collectors.toSet());
        return named().stream()
                .filter(column -> !found.contains(ColumnNames.key(column.name())))
                .toList();
    }

    private List<Column> wantedAs(String key) {
        String plain = ColumnNames.key(key);
        return named().stream()
                .filter(column -> ColumnNames.key(column.name()).equals(plain))
                .toList();
    }

    private List<Column> named() {
        return shape.wanted().stream()
                .filter(column -> !column.name().isEmpty())
                .toList();
    }

    private boolean takesAnyKey() {
        return named().isEmpty();
    }
}
