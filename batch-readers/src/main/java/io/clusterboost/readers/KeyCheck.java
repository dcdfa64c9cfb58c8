package io.clusterboost.readers;

import io.clusterboost.jdbc.Dialect;
import io.clusterboost.mapping.BadDataException;
import java.sql.Types;

/**
 * Proves of a key what the catalog does not promise. Paging would pass over a row whose key is null or shared, and
 * only the database knows which values it takes for equal.
 */
record KeyCheck(Selection selection) {

    /** Oracle's driver has text sorted by the JVM's language, and leaves it compared by bytes. So each node asks. */
    void requireOneOrder() {
        Clause atOdds = Clause.of(
                "select 1 from nls_session_parameters where (parameter = 'NLS_SORT' and \"VALUE\" <> 'BINARY')"
                        + " or (parameter = 'NLS_COMP' and \"VALUE\" = 'BINARY') having count(*) = 2");
        if (selection.dialect() == Dialect.ORACLE
                && selection.key().parts().stream()
                        .anyMatch(part -> part.column().type() == String.class)
                && OpenQuery.first(selection, atOdds, row -> true).isPresent()) {
            throw new BadDataException("The key (" + selection.key().names() + ") of " + selection.name()
                    + " would lose rows, because this session sorts text in one order and compares it in another."
                    + " Have the pool run: alter session set nls_sort = binary");
        }
    }

    void requireComparable() {
        Key key = selection.key();
        for (Key.Part part : key.parts()) {
            String column = key.quoted(part);
            if (part.column().nullable() && anyRow(column + " is null")) {
                throw refusal("its column " + part.column().name() + " is null in some rows");
            }
            // In a query's result, an enum passes for a char. As a number it is its rank, which its text is not.
            if (selection.dialect() == Dialect.MARIADB
                    && !key.declaredUnique()
                    && part.column().jdbcType() == Types.CHAR
                    && part.column().type() == String.class
                    && anyRow(column + " + 0 <> concat(" + column + ") + 0")) {
                throw refusal(
                        "its column " + part.column().name() + " is an enum, which sorts and compares differently");
            }
        }
    }

    void requireUnique(Range range) {
        Key key = selection.key();
        if (!key.declaredUnique()) {
            Clause shared = selection
                    .select("1", key.within(range))
                    .then(" group by " + key.columns() + " having count(*) > 1");
            // The value is not quoted, since the column may be a sensitive one.
            if (OpenQuery.first(selection, shared, row -> true).isPresent()) {
                throw refusal("it is not unique: group by " + key.columns()
                        + " having count(*) > 1 finds rows that share it");
            }
        }
    }

    private boolean anyRow(String condition) {
        return OpenQuery.first(selection, selection.select("1", Clause.of(condition)), row -> true)
                .isPresent();
    }

    private BadDataException refusal(String why) {
        return new BadDataException("The key (" + selection.key().names() + ") of " + selection.name()
                + " would lose rows, because " + why + ". Name columns that are never null and together unique.");
    }
}
