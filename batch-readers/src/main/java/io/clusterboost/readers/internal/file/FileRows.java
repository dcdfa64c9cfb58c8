package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.readers.BadRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one file's records into items, for one cursor. */
public final class FileRows {

    /** What an export of rejects has before the columns of the input. */
    static final List<String> REJECT_COLUMNS = List.of("reject_place", "reject_reason");

    private final PlannedFile file;
    private final FileColumns columns;
    private final @Nullable FileFrame<?, ?> frame;
    private final FieldReader[] readers;
    private final @Nullable Object[] values;

    FileRows(PlannedFile file) {
        this.file = file;
        this.columns = file.columns();
        this.frame = file.frame().orElse(null);
        this.readers = columns.binding().slots().stream()
                .map(slot -> new FieldReader(file, slot))
                .toArray(FieldReader[]::new);
        this.values = new Object[readers.length];
    }

    /** The item, or a {@link BadRow}. */
    Object read(RecordFields fields, long line) {
        List<String> names = file.plan().layout().names();
        if (!columns.fits(fields)) {
            return BadRow.of(place(file, line), null, new BadDataException(columns.misfit(fields)));
        }
        String fault = columns.options().format.faultOf(file, fields, line);
        if (fault != null) {
            return BadRow.of(place(file, line), null, new BadDataException(fault));
        }
        for (int index = 0; index < readers.length; index++) {
            try {
                values[index] = readers[index].read(fields);
            } catch (BadValueException misfit) {
                return BadRow.of(place(file, line), names.get(readers[index].field()), misfit)
                        .withRemains(remains(fields));
            }
        }
        try {
            Object item = columns.binding().create(values);
            if (item == null) {
                throw new BadDataException("the row is empty");
            }
            item = frame == null ? item : frame.around(item);
            columns.options().validation.accept(item);
            return item;
        } catch (BadDataException refusal) {
            return BadRow.refused(place(file, line), refusal).withRemains(remains(fields));
        }
    }

    private List<Map<String, Object>> remains(RecordFields fields) {
        @Nullable Object[] readable = new Object[readers.length];
        for (int index = 0; index < readers.length; index++) {
            try {
                readable[index] = readers[index].read(fields);
            } catch (BadValueException misfit) {
                readable[index] = null;
            }
        }
        return List.of(columns.binding().foreseen(readable));
    }

    /** Where {@link #value} has these columns. */
    int[] indexesOf(List<String> names) {
        return names.stream()
                .mapToInt(name -> columns.slotOf(name)
                        .map(columns.binding().slots()::indexOf)
                        .orElse(-1))
                .toArray();
    }

    /** Of the last row, before the item's own code could change it. */
    @Nullable
    Object value(int index) {
        return index < 0 ? null : values[index];
    }

    public static String place(PlannedFile file, long line) {
        return file.plan().name() + ", line " + line;
    }

    /** A field with no name, or none of its own, gets its number. */
    static Map<String, @Nullable String> asWritten(PlannedFile file, RecordFields fields) {
        List<String> names = file.plan().layout().names();
        if (fields.flaw() != null) {
            return Map.of("line", fields.text(0));
        }
        Map<String, @Nullable String> written = new LinkedHashMap<>();
        for (int field = 0; field < fields.kept(); field++) {
            String name = field < names.size() ? names.get(field) : "";
            boolean bare = !fields.quoted(field);
            String text = bare && file.plan().layout().dialect().padded()
                    ? fields.text(field).strip()
                    : fields.text(field);
            if (text.startsWith("'") && isExportOfRejects(file)) {
                text = text.substring(1);
            }
            if (!name.isEmpty() || !text.isEmpty()) {
                written.put(
                        name.isEmpty() || written.containsKey(name) ? "field " + (field + 1) : name,
                        bare && text.isEmpty() ? null : text);
            }
        }
        return written;
    }

    /** In such a file an apostrophe keeps a spreadsheet from running a value as a formula, and is not part of it. */
    static boolean isExportOfRejects(PlannedFile file) {
        return file.plan().layout().names().contains(REJECT_COLUMNS.get(1));
    }
}
