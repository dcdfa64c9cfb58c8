package io.clusterboost.readers.internal.blocks;

/**
 * How a file marks its fields. Quotes may hold line ends, so they decide where its records end.
 *
 * @param padded whether it puts spaces after its separators, which are then no part of the values
 */
public record Punctuation(char separator, char quote, boolean padded) {

    /** The quote of a file in which no character is one. */
    public static final char NO_QUOTE = 0;

    public boolean hasQuotes() {
        return quote != NO_QUOTE;
    }
}
