package io.clusterboost.readers;

import io.clusterboost.mapping.BadDataException;

/**
 * Proves of a key what the catalog does not promise. Paging would pass over a row whose key is null or shared, and
 * only the database knows which values it takes for equal.
 */
record KeyCheck(Selection selection) {

    /** The order may depend on the session, so each node asks. */
    void requireOneOrder() {
        if (selection.key().parts().stream().anyMatch(part -> part.column().type() == String.class)) {
            selection
                    .dialect()
                    .reads()
                    .textOrderCheck()
                    .flatMap(check -> OpenQuery.first(selection, Clause.of(check), row -> row.getString(1)))
                    .ifPresent(remedy -> {
                        throw new BadDataException("The key (" + selection.key().names() + ") of " + selection.name()
                                + " would lose rows, because this session sorts text in one order and compares it in another."
                                + " Have the pool run: " + remedy);
                    });
        }
    }

    void requireComparable() {
        Key key = selection.key();
        for (Key.Part part : key.parts()) {
            String column = key.quoted(part);
            if (part.column().nullable() && anyRow(column + " is null")) {
                throw refusal("its column " + part.column().name() + " is null in some rows");
            }
            if (!key.declaredUnique()
                    && part.column().type() == String.class
                    && selection
                            .dialect()
                            .reads()
                            .hiddenEnumCheck(column, part.column().jdbcType())
                            .filter(this::anyRow)
                            .isPresent()) {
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
