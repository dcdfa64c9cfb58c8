package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one column whose value something else depends on, so that a fault in it is a fault of the file. */
public final class StrictColumn {

    private final PlannedFile file;
    private final FieldReader reader;
    private final String consequence;

    /**
     * Finds the column by its name.
     *
     * @param type null for the type that the item gives the column, or else text
     * @param consequence ends the sentence that says why a row cannot be read
     */
    public StrictColumn(PlannedFile file, String name, @Nullable Class<?> type, String consequence) {
        List<String> names = file.plan().layout().names();
        int field = ColumnNames.indexOf(name, names);
        if (field < 0) {
            throw new BadDataException(file.plan().name() + " has no column " + name + ". It has "
                    + BadValueException.showAll(names) + ".");
        }
        Class<?> bound = file.columns().binding().slots().stream()
                .filter(slot -> slot.source() == field)
                .<Class<?>>map(slot -> slot.target().type())
                .findFirst()
                .orElse(String.class);
        this.file = file;
        this.reader = FieldReader.unchecked(
                file, new Binding.Slot(field, new Column(name, type != null ? type : bound, false)));
        this.consequence = consequence;
    }

    public @Nullable Object read(Records records) {
        RecordFields fields = records.fields();
        try {
            if (!file.columns().fits(fields)) {
                throw new BadDataException(FileRows.place(file, records.line()) + ": "
                        + Objects.requireNonNullElse(
                                fields.flaw(),
                                "the row has " + fields.count() + " fields, not "
                                        + file.plan().layout().names().size())
                        + ", so " + consequence + ".");
            }
            return reader.read(fields);
        } catch (BadValueException misfit) {
            // The value is not quoted, since the column may be a sensitive one.
            throw new BadDataException(FileRows.place(file, records.line()) + ", column "
                    + file.plan().layout().names().get(reader.field()) + ": the value "
                    + misfit.problem().replaceFirst("\\.$", "") + ", so " + consequence + ".");
        }
    }
}
