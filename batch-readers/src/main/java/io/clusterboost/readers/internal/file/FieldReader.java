package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.readers.Check;
import io.clusterboost.readers.internal.values.Convention;
import io.clusterboost.readers.internal.values.DateText;
import io.clusterboost.readers.internal.values.NumberText;
import io.clusterboost.readers.internal.values.Spelling;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Reads one column's values. The spellings that programs write go straight from characters to the value. */
public final class FieldReader {

    private enum Quick {
        TEXT,
        LONG,
        INTEGER,
        DECIMAL,
        DOUBLE,
        DATE,
        DATE_TIME,
        OFFSET_DATE_TIME,
        NONE
    }

    private static final List<Class<?>> QUICK_TYPES = List.of(
            String.class,
            Long.class,
            Integer.class,
            BigDecimal.class,
            Double.class,
            LocalDate.class,
            LocalDateTime.class,
            OffsetDateTime.class);
    private static final int DOUBLE_DIGITS = 15;

    private final int field;
    private final Quick quick;
    private final boolean ownReading;
    private final boolean primitive;
    private final boolean padded;
    private final boolean guarded;
    private final Convention convention;
    private final char[][] nullMarkers;
    private final char[][] quotedNullMarkers;
    private final Check[] checks;
    private final ValueParser parser;

    FieldReader(PlannedFile file, Binding.Slot slot) {
        this(file, slot, file.columns().checks(slot));
    }

    private FieldReader(PlannedFile file, Binding.Slot slot, List<Check> checks) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(slot.target().type());
        boolean formatted = Spelling.of(type) == Spelling.DATE && file.columns().dateFormat(slot) != null;
        int known = formatted ? -1 : QUICK_TYPES.indexOf(type.isAssignableFrom(String.class) ? String.class : type);
        this.field = slot.source();
        this.quick = known < 0 ? Quick.NONE : Quick.values()[known];
        this.ownReading =
                file.columns().options().format.ownReading(slot.target()).isPresent();
        this.primitive = slot.target().type().isPrimitive();
        this.padded = file.plan().layout().dialect().padded();
        this.guarded = FileRows.isExportOfRejects(file);
        this.convention = file.plan().conventions().get(field);
        List<String> markers = file.columns().options().nullMarkers;
        String quote = String.valueOf(
                file.plan().layout().dialect().hasQuotes()
                        ? file.plan().layout().dialect().quote()
                        : '"');
        List<String> quoted = markers.stream()
                .filter(marker -> marker.length() > 1 && marker.startsWith(quote) && marker.endsWith(quote))
                .map(marker -> marker.substring(1, marker.length() - 1))
                .toList();
        this.quotedNullMarkers = quoted.stream().map(String::toCharArray).toArray(char[][]::new);
        this.nullMarkers = Stream.concat(markers.stream(), quoted.stream())
                .map(String::toCharArray)
                .toArray(char[][]::new);
        this.checks = checks.toArray(Check[]::new);
        this.parser = new ValueParser(file, slot);
    }

    /** A value that fails a check can still be added up, or grouped by. */
    public static FieldReader unchecked(PlannedFile file, Binding.Slot slot) {
        return new FieldReader(file, slot, List.of());
    }

    public boolean readsWholeNumbers() {
        return quick == Quick.LONG || quick == Quick.INTEGER;
    }

    public int field() {
        return field;
    }

    /** Throws {@link BadValueException} if the field does not fit. */
    public @Nullable Object read(RecordFields fields) {
        char[] chars = fields.chars();
        int from = fields.start(field);
        int to = fields.end(field);
        if (guarded && from < to && chars[from] == '\'') {
            from++;
        }
        boolean text = quick == Quick.TEXT;
        byte kind = fields.kind(field);
        boolean verbatim = text && kind == RecordFields.QUOTED;
        if (!text || (padded && !verbatim)) {
            while (from < to && RecordFields.isBlank(chars[from])) {
                from++;
            }
            while (from < to && RecordFields.isBlank(chars[to - 1])) {
                to--;
            }
        }
        boolean absent = kind == RecordFields.NULL
                || (from == to && !text)
                || isAmong(verbatim ? quotedNullMarkers : nullMarkers, chars, from, to);
        Object value = absent ? null : value(chars, from, to, kind);
        if (absent && primitive) {
            throw new BadValueException(fields.text(field), "is empty, but required");
        }
        for (Check check : checks) {
            String problem = check.problemWith(value);
            if (problem != null) {
                throw new BadValueException(fields.text(field), problem);
            }
        }
        return value;
    }

    private static boolean isAmong(char[][] markers, char[] chars, int from, int to) {
        for (char[] marker : markers) {
            if (marker.length == to - from && Arrays.equals(marker, 0, marker.length, chars, from, to)) {
                return true;
            }
        }
        return false;
    }

    private Object value(char[] chars, int from, int to, byte kind) {
        if (kind == RecordFields.MISSPELT) {
            throw new BadValueException(new String(chars, from, to - from), "is not spelled as the layout says");
        }
        boolean literal = kind == RecordFields.LITERAL;
        Convention marks = literal ? Convention.DECIMAL_POINT : convention;
        Object value = switch (ownReading ? Quick.NONE : quick) {
            case TEXT -> new String(chars, from, to - from);
            case LONG, INTEGER -> whole(NumberText.digits(chars, from, to, -1));
            case DECIMAL -> NumberText.quick(chars, from, to, marks);
            case DOUBLE -> nearest(NumberText.quick(chars, from, to, marks));
            case DATE -> to - from == "2024-03-04".length() ? DateText.quickDate(chars, from) : null;
            case DATE_TIME -> DateText.quickDateTime(chars, from, to);
            case OFFSET_DATE_TIME -> inUtc(chars, from, to);
            case NONE -> null;
        };
        if (value != null) {
            return value;
        }
        String text = new String(chars, from, to - from);
        return literal ? parser.parseLiteral(text) : parser.parse(text);
    }

    private @Nullable Object whole(long value) {
        if (quick == Quick.INTEGER) {
            return value == (int) value ? Integer.valueOf((int) value) : null;
        }
        return value == NumberText.NOT_PLAIN ? null : Long.valueOf(value);
    }

    /** With so few digits, the conversion is one exact division. */
    private static @Nullable Double nearest(@Nullable BigDecimal value) {
        return value == null || value.precision() > DOUBLE_DIGITS ? null : value.doubleValue();
    }

    private static @Nullable OffsetDateTime inUtc(char[] chars, int from, int to) {
        LocalDateTime local = chars[to - 1] == 'Z' ? DateText.quickDateTime(chars, from, to - 1) : null;
        return local == null ? null : local.atOffset(ZoneOffset.UTC);
    }
}
