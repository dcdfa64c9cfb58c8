package io.clusterboost.writers.internal.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.mapping.BadValueException;
import java.sql.Types;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Refuses an array of which PostgreSQL would store an element only in part, without an error. */
record ArrayElements(Predicate<String> isCut, String flaw) {

    private static final int LONGEST_NAME = 63;

    /** Quoted, or else without the white space around it. */
    private static final Pattern ELEMENT = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"|(?:[^\"\\\\{},\\s]++|\\\\.|\\s++(?![,}\"]))++", Pattern.DOTALL);

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)|\"", Pattern.DOTALL);
    private static final Pattern AFTER_MIDNIGHT = Pattern.compile("[ T](?=\\d\\d?:)[0:.]*[1-9]");
    private static final Pattern OFFSET = Pattern.compile(":[\\d.]+ ?(Z|[+-]\\d)");

    /** Empty if the column is no array, or the server refuses whatever its elements cannot hold. */
    static Optional<ArrayElements> of(TableColumn column) {
        int longest = column.size();
        return Optional.ofNullable(
                switch (column.jdbcType() == Types.ARRAY ? column.typeName() : "") {
                    case "_varchar" ->
                        longest <= 0 || longest == Integer.MAX_VALUE
                                ? null
                                : new ArrayElements(
                                        text -> text.endsWith(" ") && text.codePointCount(0, text.length()) > longest,
                                        "is longer than " + longest + " characters with the white space at its end");
                    case "_name" ->
                        new ArrayElements(
                                text -> text.getBytes(UTF_8).length > LONGEST_NAME, "is too long for the type name");
                    case "_date" ->
                        new ArrayElements(
                                AFTER_MIDNIGHT.asPredicate(), "has a time of day, which a date does not hold");
                    case "_time", "_timestamp" ->
                        new ArrayElements(OFFSET.asPredicate(), "has an offset, which the column cannot hold");
                    default -> null;
                });
    }

    void check(String literal) {
        boolean cut = ELEMENT.matcher(literal)
                .results()
                .map(MatchResult::group)
                .map(element -> ESCAPE.matcher(element.stripLeading()).replaceAll("$1"))
                .anyMatch(isCut);
        if (cut) {
            throw new BadValueException(literal, "holds an element that " + flaw);
        }
    }
}
