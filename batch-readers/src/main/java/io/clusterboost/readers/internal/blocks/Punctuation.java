package io.clusterboost.readers.internal.blocks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;

/**
 * How a file marks its fields.
 *
 * @param padded whether it puts spaces after its separators, which are then no part of the values
 */
public record Punctuation(char separator, char quote, boolean padded) {

    /** The quote of a file in which no character is one. */
    public static final char NO_QUOTE = 0;

    /** The parser must have a quote, and no field of decoded text begins with the second half of a surrogate pair. */
    private static final char NEVER_FIRST = Character.MIN_LOW_SURROGATE;

    public boolean hasQuotes() {
        return quote != NO_QUOTE;
    }

    public CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(hasQuotes() ? quote : NEVER_FIRST)
                .trimWhitespacesAroundQuotes(padded && hasQuotes())
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                // The limit on a row was enforced in planning.
                .maxBufferSize(Integer.MAX_VALUE);
    }
}
