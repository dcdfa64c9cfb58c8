package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Frame;
import io.clusterboost.readers.Framed;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.NumberUtils;
import org.springframework.util.StringUtils;

/** One file's header record and trailer as objects. */
record FileFrame<H, R>(FrameSpec<H, R> frame, H header, R trailer) {

    static <H, R> FileFrame<H, R> of(FrameSpec<H, R> frame, FilePlan plan, FileOptions options) {
        return new FileFrame<>(
                frame,
                read(frame.header(), plan.ends().header(), "the header record of ", plan, options),
                read(frame.trailer(), plan.ends().trailer(), "the trailer of ", plan, options));
    }

    Framed<H, Object, R> around(Object row) {
        return new Framed<>(header, row, trailer);
    }

    /** Holds the trailer against all rows, bad ones too. */
    void verify(PlannedFile file) {
        List<FrameSpec.Control<R>> controls = frame.controls();
        List<Optional<StrictColumn>> columns = controls.stream()
                .map(control -> Optional.ofNullable(control.column())
                        .map(name -> new StrictColumn(file, name, BigDecimal.class, "the total cannot be checked")))
                .toList();
        BigDecimal[] found = new BigDecimal[controls.size()];
        Arrays.fill(found, BigDecimal.ZERO);
        // Only a count proves that a row which begins like a header record or a trailer is a row.
        boolean counted = controls.stream().anyMatch(control -> control.column() == null);
        try (Records records = file.records()) {
            while (records.next()) {
                if (!counted
                        && Stream.of(frame.header(), frame.trailer())
                                .anyMatch(part -> !part.tag().isEmpty() && records.hasTag(part.tag()))) {
                    throw new BadDataException(FileRows.place(file, records.line())
                            + ": a header record or a trailer stands among the rows, as when two files are joined.");
                }
                for (int at = 0; at < found.length; at++) {
                    Optional<StrictColumn> column = columns.get(at);
                    Object amount = column.isPresent() ? column.get().read(records) : BigDecimal.ONE;
                    found[at] = amount instanceof BigDecimal number ? found[at].add(number) : found[at];
                }
            }
        }
        for (int at = 0; at < found.length; at++) {
            compare(file, controls.get(at), found[at]);
        }
    }

    private void compare(PlannedFile file, FrameSpec.Control<R> control, BigDecimal found) {
        Number given = control.stated().apply(trailer);
        BigDecimal stated = given == null ? null : NumberUtils.convertNumberToTargetClass(given, BigDecimal.class);
        if (stated == null || stated.compareTo(found) != 0) {
            String claim = stated == null ? "no number" : stated.toPlainString();
            throw new BadDataException(FileRows.place(file, file.plan().ends().trailerLine()) + ": the trailer states "
                    + (control.column() == null
                            ? claim + " for the rows, but the file has " + found
                            : claim + " for the sum of " + control.column() + ", but the rows add up to "
                                    + found.toPlainString())
                    + ".");
        }
    }

    /** As a file of one row, so that its values may be spelled in all the ways that a row's may. */
    private static <P> P read(
            FrameSpec.Part<P> part, List<String> fields, String role, FilePlan plan, FileOptions options) {
        if (!part.exists()) {
            return part.type().cast(Frame.None.NONE);
        }
        String name = role + plan.name();
        int width = Shape.of(part.type()).namesInOrder().size();
        List<String> values = fields.stream().limit(width).map(String::strip).toList();
        if (values.size() < width || values.stream().allMatch(String::isEmpty)) {
            throw new BadDataException(StringUtils.capitalize(name) + " has too few fields for a "
                    + part.type().getSimpleName() + ", which needs " + width + ".");
        }
        Object row = new OneRecord(name, plan.layout().dialect(), values)
                .read(options.forOneRecordOf(plan), Shape.of(part.type()));
        if (row instanceof BadRow bad) {
            throw new BadRow(StringUtils.capitalize(name), bad.column(), bad.reason(), bad.problem()).toException();
        }
        return part.type().cast(row);
    }
}
