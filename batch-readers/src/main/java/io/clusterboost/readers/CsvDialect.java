package io.clusterboost.readers;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;

/**
 * How a file marks its fields.
 *
 * @param padded whether it puts spaces after its separators, which are then no part of the values
 */
record CsvDialect(char separator, char quote, boolean padded) {

    CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(quote)
                .trimWhitespacesAroundQuotes(padded)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                // The limit on a row was enforced in planning.
                .maxBufferSize(Integer.MAX_VALUE);
    }
}
