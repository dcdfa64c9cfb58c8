package io.clusterboost.steps.internal.stock;

import io.clusterboost.jdbc.internal.batch.BatchInternals;
import io.clusterboost.jdbc.internal.statements.ChangedTable;
import io.clusterboost.mapping.Terms;
import io.clusterboost.writers.DatabaseWriter;
import io.clusterboost.writers.internal.effects.Destination;
import java.util.List;

/** The terms of the readers and writers that a user hands in, whose interfaces have no way to state any. */
public final class StockTerms {

    private StockTerms() {}

    /** Call within the step's scope. */
    public static Destination ofWriter(Object writer) {
        List<Object> parts = StockParts.unwrapped(writer).toList();
        Destination outermost = own(parts.get(0));
        // What is wrapped may get only some of the items, or lie in another database.
        Terms terms = parts.stream().map(part -> own(part).terms()).reduce(Terms.NONE, Terms::and);
        for (Object statement : fields(parts, "sql")) {
            terms = terms.with("the writer's statement", statement)
                    .withFixed(
                            "the target's table",
                            ChangedTable.of(statement.toString()).orElse(""));
        }
        return new Destination(terms, outermost.tables(), outermost.deletes());
    }

    /** A paging reader resumes by key in whatever query it is given. Call within the step's scope. */
    static Terms ofReader(Object reader) {
        List<Object> parts = StockParts.unwrapped(reader).toList();
        List<Object> queries = fields(parts, "queryProvider");
        return Terms.NONE
                .with(
                        "the source's table or query",
                        List.of(fields(queries, "selectClause"), fields(queries, "fromClause")))
                .with("the source's filter", List.of(fields(queries, "whereClause"), fields(parts, "parameterValues")))
                .withFixed("the source's key", fields(queries, "sortKeys"));
    }

    private static Destination own(Object part) {
        return StockParts.asDatabaseWriter(part)
                .map(DatabaseWriter::destination)
                .orElse(Destination.NONE);
    }

    /** Only Spring Batch's classes are known to keep nothing but settings under these names. */
    private static List<Object> fields(List<Object> parts, String name) {
        return parts.stream()
                .filter(part -> part.getClass().getName().startsWith("org.springframework.batch."))
                .flatMap(part -> BatchInternals.settingOf(part, name))
                .toList();
    }
}
