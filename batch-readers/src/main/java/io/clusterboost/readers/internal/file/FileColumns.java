package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.Check;
import io.clusterboost.readers.internal.values.Convention;
import io.clusterboost.readers.internal.values.Spelling;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file's columns, matched with those of the item and with the settings that name one. Immutable. */
public final class FileColumns {

    private final String file;
    private final Layout layout;
    private final FileOptions options;
    private final Shape<?> shape;
    private final List<String> offered;
    private final Binding<?> binding;
    private final int named;

    public FileColumns(String file, Layout layout, FileOptions options, Shape<?> shape) {
        this.file = file;
        this.layout = layout;
        this.options = options;
        this.shape = shape;
        List<String> names = layout.names();
        this.named = IntStream.range(0, names.size())
                        .filter(at -> !names.get(at).isEmpty())
                        .max()
                        .orElse(0)
                + 1;
        this.offered = names.stream()
                .limit(named)
                .map(name -> ColumnNames.indexOf(name, options.ignored) < 0 ? name : "")
                .toList();
        this.binding = shape.bind(
                offered.stream()
                        .map(name -> new Column(name, options.format.untypedValue(), false))
                        .toList(),
                file);
        Stream.concat(options.checks.stream().map(Map.Entry::getKey), options.dateFormats.keySet().stream())
                .filter(name -> !name.equals(FileOptions.EVERY_COLUMN))
                .filter(name -> binding.slots().stream().noneMatch(slot -> means(name, slot)))
                .forEach(name -> {
                    throw new BadDataException(
                            "A setting names the column " + name + ", which is not read from " + file + ".");
                });
    }

    public Binding<?> binding() {
        return binding;
    }

    public FileOptions options() {
        return options;
    }

    /** Whether the row has a field for each name, and nothing beyond the header. */
    public boolean fits(RecordFields fields) {
        int count = fields.count();
        int names = layout.names().size();
        return fields.flaw() == null
                && count >= named
                && (count <= names || (count <= layout.width() && fields.blankFrom(names)));
    }

    /** Why a row does not {@link #fits fit}. */
    String misfit(RecordFields fields) {
        if (fields.flaw() != null) {
            return fields.flaw();
        }
        int count = fields.count();
        int names = layout.names().size();
        String problem = "the row has " + count + (count == 1 ? " field" : " fields") + ", not " + names;
        return count > names && count <= layout.width()
                ? problem + ", and other rows leave the rest empty. Unless a separator has split a value, name all "
                        + layout.width() + " fields in the setting columns"
                : problem;
    }

    /** The number of fields up to the last one that has a name. */
    public int named() {
        return named;
    }

    /** Empty if no column of this name is read. */
    public Optional<Binding.Slot> slotOf(String name) {
        int field = ColumnNames.indexOf(name, offered);
        return binding.slots().stream().filter(slot -> slot.source() == field).findFirst();
    }

    List<Check> checks(Binding.Slot slot) {
        return options.checks.stream()
                .filter(check -> means(check.getKey(), slot))
                .map(Map.Entry::getValue)
                .toList();
    }

    @Nullable
    DateTimeFormatter dateFormat(Binding.Slot slot) {
        return options.dateFormats.entrySet().stream()
                .filter(format -> !format.getKey().equals(FileOptions.EVERY_COLUMN) && means(format.getKey(), slot))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(options.dateFormats.get(FileOptions.EVERY_COLUMN));
    }

    /** The convention, where a setting leaves nothing to find out. */
    Optional<Convention> given(Binding.Slot slot) {
        Spelling spelling = Spelling.of(slot.target().type());
        boolean formatted = spelling == Spelling.DATE && dateFormat(slot) != null;
        return Optional.ofNullable(options.conventions.getOrDefault(spelling, formatted ? Convention.OPEN : null));
    }

    public void refuseUnmatched() {
        shape.refuseUnmatched(
                offered,
                Stream.concat(options.ignored.stream(), FileRows.REJECT_COLUMNS.stream())
                        .distinct()
                        .toList(),
                file);
    }

    boolean intoMaps() {
        return shape.isMap();
    }

    private boolean means(String name, Binding.Slot slot) {
        return ColumnNames.key(name).equals(ColumnNames.key(layout.names().get(slot.source())));
    }
}
