package io.clusterboost.writers.internal.export;

import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.text.FixedField;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.FileExport;
import io.clusterboost.writers.internal.values.ColumnConversion;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.CharsetEncoder;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.springframework.util.Assert;

/** The bytes of a fixed-width export. A value that its field cannot hold whole is refused, and never cut or rounded. */
public final class FixedWidthLines implements ExportFormat {

    private static final Conversion TO_DECIMAL = Conversions.between(Object.class, BigDecimal.class);
    private static final Conversion TO_TIME = Conversions.between(Object.class, LocalDateTime.class);
    private static final int LAST_YEAR = 9999;

    private final ExportOptions options;
    private final FixedLayout layout;
    private final ExportColumns columns;
    private final int[][] placesInIso;

    public FixedWidthLines(ExportOptions options) {
        this(options, options.layout, options.type);
    }

    private FixedWidthLines(ExportOptions options, FixedLayout layout, Class<?> type) {
        Assert.notEmpty(layout.names(), "The layout has no field that holds a value");
        this.options = options;
        this.layout = layout;
        this.columns = new ExportColumns(type, layout.names(), options.target.name());
        this.placesInIso = layout.fields().stream().map(FixedField::placesInIso).toArray(int[][]::new);
    }

    @Override
    public Terms terms() {
        return Terms.NONE
                .withFixed("the file's layout", layout)
                .withFixed("the file's charset", options.charset)
                .withFixed("the file's line ends", options.crlf);
    }

    @Override
    public byte[] header() {
        return options.headerRecord == null ? new byte[0] : record(options.headerLayout, options.headerRecord);
    }

    @Override
    public byte[] trailer(FileExport.Summary summary) {
        return options.trailer == null ? new byte[0] : record(options.trailerLayout, options.trailer.apply(summary));
    }

    private byte[] record(FixedLayout own, Object values) {
        return new FixedWidthLines(options, own, values.getClass()).rows(List.of(values));
    }

    @Override
    public byte[] rows(List<?> items) {
        StringBuilder out = new StringBuilder((layout.width() + 2) * items.size());
        CharsetEncoder limited = ExportColumns.limitedEncoder(options.charset);
        for (int index = 0; index < items.size(); index++) {
            for (int at = 0, column = 0; at < placesInIso.length; at++) {
                FixedField field = layout.fields().get(at);
                try {
                    Object value = field.holdsValue() ? columns.value(items.get(index), column++) : null;
                    String text = value != null
                            ? spelled(value, field, placesInIso[at])
                            : field.kind() == FixedField.Kind.CONSTANT ? field.spelling() : "";
                    ExportColumns.requireEncodable(text, limited);
                    put(text, field, out);
                } catch (BadValueException misfit) {
                    throw BadItemException.of(index, field.name(), misfit, misfit);
                }
            }
            out.append(options.lineEnd());
        }
        return out.toString().getBytes(options.charset);
    }

    private static String spelled(Object value, FixedField field, int[] placesInIso) {
        return switch (field.kind()) {
            case DIGITS -> digits((BigDecimal) TO_DECIMAL.apply(value), field);
            case DATE -> date(value, field, placesInIso);
            default -> ColumnConversion.requireWellFormed(ExportColumns.text(value));
        };
    }

    private static void put(String text, FixedField field, StringBuilder out) {
        int spaces = field.width() - text.codePointCount(0, text.length());
        if (spaces < 0) {
            throw new BadValueException(text, "is longer than " + field.width() + " characters");
        }
        // A mainframe's charset has one byte for the last of these and for a line feed.
        if (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0 || text.indexOf('\u0085') >= 0) {
            throw new BadValueException(text, "has a line break");
        }
        boolean right = field.kind() == FixedField.Kind.NUMBER;
        out.append(right ? "" : text).append(" ".repeat(spaces)).append(right ? text : "");
    }

    private static String digits(BigDecimal number, FixedField field) {
        BigDecimal whole = number.scaleByPowerOfTen(field.decimals());
        if (whole.scale() > 0 && whole.stripTrailingZeros().scale() > 0) {
            throw new BadValueException(number, "has more than " + field.decimals() + " decimal places");
        }
        String sign = whole.signum() < 0 ? "-" : "";
        if (whole.signum() != 0 && (long) whole.precision() - whole.scale() + sign.length() > field.width()) {
            throw new BadValueException(number, "does not fit " + field.width() + " digits");
        }
        String digits = whole.signum() == 0
                ? ""
                : whole.abs().setScale(0, RoundingMode.UNNECESSARY).toPlainString();
        return sign + "0".repeat(field.width() - sign.length() - digits.length()) + digits;
    }

    private static String date(Object value, FixedField field, int[] placesInIso) {
        LocalDateTime time = (LocalDateTime) TO_TIME.apply(value);
        if (time.getYear() < 0 || time.getYear() > LAST_YEAR) {
            throw new BadValueException(value, "does not have a year of four digits");
        }
        char[] iso = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).toCharArray();
        char[] spelled = field.spelling().toCharArray();
        for (int at = 0; at < spelled.length; at++) {
            if (placesInIso[at] >= 0) {
                spelled[at] = iso[placesInIso[at]];
                iso[placesInIso[at]] = '0';
            }
        }
        if (!FixedField.ISO.equals(new String(iso))) {
            throw new BadValueException(value, "has a time that " + field.spelling() + " cannot hold");
        }
        return new String(spelled);
    }
}
