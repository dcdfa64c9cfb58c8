package io.clusterboost.readers.internal.csv;

import io.clusterboost.readers.internal.file.PlannedFile;
import io.clusterboost.readers.internal.file.RecordFields;
import io.clusterboost.readers.internal.file.Records;
import io.clusterboost.readers.internal.values.Convention;
import io.clusterboost.readers.internal.values.Spelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Recognises the row of totals that a spreadsheet has at its foot. Its values would often fit the columns, and double
 * every sum. The label alone proves nothing, since a customer may have that name.
 */
final class TotalsRow {

    /** Room for blank lines after it. */
    private static final int LAST_LINES = 10;

    private static final Pattern LABEL = Pattern.compile("(?i)\\s*(grand |sub)?(totals?|sum|summe|gesamt)\\b.*");

    private TotalsRow() {}

    static boolean is(PlannedFile file, RecordFields fields, long line) {
        return line > file.plan().lines() - LAST_LINES
                && IntStream.range(0, fields.kept())
                        .anyMatch(field -> LABEL.matcher(fields.text(field)).matches())
                && Stream.of(Spelling.NUMBER.one, Spelling.NUMBER.other)
                        .anyMatch(convention -> addsUp(file, fields, line, convention));
    }

    /** Whether each of the row's numbers is the sum of those above it. */
    private static boolean addsUp(PlannedFile file, RecordFields totals, long line, Convention convention) {
        BigDecimal[] rest = IntStream.range(0, totals.kept())
                .mapToObj(field -> number(totals, field, convention))
                .toArray(BigDecimal[]::new);
        int[] terms = new int[rest.length];
        try (Records above = file.records()) {
            while (above.next() && above.line() < line) {
                for (int field = 0; field < Math.min(rest.length, above.fields().kept()); field++) {
                    BigDecimal term = number(above.fields(), field, convention);
                    rest[field] = rest[field].subtract(term, MathContext.DECIMAL128);
                    terms[field] += Math.abs(term.signum());
                }
            }
        }
        int[] filled = IntStream.range(0, rest.length)
                .filter(field -> isFilled(totals, field))
                .toArray();
        return filled.length > 0
                && Arrays.stream(filled).allMatch(field -> terms[field] > 0 && isRounding(rest[field], terms[field]));
    }

    /** By either convention, so that one under which the amounts are no numbers cannot pass on the ids alone. */
    private static boolean isFilled(RecordFields fields, int field) {
        return number(fields, field, Spelling.NUMBER.one).signum() != 0
                || number(fields, field, Spelling.NUMBER.other).signum() != 0;
    }

    /** A spreadsheet adds up what its cells hold, and saves each rounded. */
    private static boolean isRounding(BigDecimal difference, int terms) {
        return difference.signum() == 0
                || (difference.scale() > 0
                        && difference.abs().compareTo(difference.ulp().multiply(BigDecimal.valueOf((terms + 1) / 2)))
                                <= 0);
    }

    private static BigDecimal number(RecordFields fields, int field, Convention convention) {
        String plain = Spelling.NUMBER.read(fields.text(field), convention);
        return plain != null && plain.matches("-?[\\d.]{1,40}") ? new BigDecimal(plain) : BigDecimal.ZERO;
    }
}
