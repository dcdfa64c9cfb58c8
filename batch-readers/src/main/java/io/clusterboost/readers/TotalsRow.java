package io.clusterboost.readers;

import java.math.BigDecimal;
import java.math.MathContext;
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

    private static final Pattern LABEL = Pattern.compile("(?i)\\s*(grand |sub)?(totals?|sum|summe|gesamt):?\\s*");

    private TotalsRow() {}

    static boolean is(CsvFile file, Fields fields, long line) {
        return line > file.plan().lines() - LAST_LINES
                && IntStream.range(0, fields.kept())
                        .anyMatch(field -> LABEL.matcher(fields.text(field)).matches())
                && Stream.of(Spelling.NUMBER.one, Spelling.NUMBER.other)
                        .anyMatch(convention -> addsUp(file, fields, line, convention));
    }

    /** Whether a field is the sum of several numbers above it. */
    private static boolean addsUp(CsvFile file, Fields totals, long line, Convention convention) {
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
        return IntStream.range(0, rest.length)
                .anyMatch(field -> terms[field] > 1
                        && rest[field].signum() == 0
                        && number(totals, field, convention).signum() != 0);
    }

    private static BigDecimal number(Fields fields, int field, Convention convention) {
        String plain = Spelling.NUMBER.read(fields.text(field), convention);
        return plain != null && plain.matches("-?[\\d.]{1,40}") ? new BigDecimal(plain) : BigDecimal.ZERO;
    }
}
