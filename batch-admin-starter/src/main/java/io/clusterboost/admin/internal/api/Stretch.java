package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.secrets.FailureReasons;
import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.batch.core.BatchStatus;

/** The executions with ids from {@code from} up to but without {@code to}, in which a search asks the database. */
record Stretch(BatchTables tables, Secrets secrets, ExecutionSearch.Filter filter, long from, long to) {

    private static final String EXECUTIONS = "#JOB_EXECUTION e";
    private static final String WITH_NAMES =
            EXECUTIONS + " join #JOB_INSTANCE i on i.JOB_INSTANCE_ID = e.JOB_INSTANCE_ID";

    private record Hit(long id, String name, String text) {}

    /** The ids of all that the filter admits, and of a few more. */
    Set<Long> candidates(Set<String> jobNames) {
        Set<Long> ids = having(filter.words().get(0), jobNames);
        for (SearchWord word : filter.words().subList(1, filter.words().size())) {
            if (!ids.isEmpty()) {
                ids.retainAll(having(word, jobNames));
            }
        }
        if (!ids.isEmpty() && !filter.job().isEmpty()) {
            ids.retainAll(ofJobs(List.of(filter.job())));
        }
        if (!ids.isEmpty() && !filter.statuses().isEmpty()) {
            ids.retainAll(inStatus(filter.statuses()));
        }
        return ids;
    }

    private Set<Long> having(SearchWord word, Set<String> jobNames) {
        Set<Long> ids = new HashSet<>(inParameters(word));
        ids.addAll(inReason(word));
        ids.addAll(ofJobs(jobNames.stream().filter(word::isIn).toList()));
        Stream.of(BatchStatus.values())
                .filter(status -> status.name().equalsIgnoreCase(word.text()))
                .forEach(status -> ids.addAll(inStatus(Set.of(status))));
        return ids;
    }

    private Set<Long> inParameters(SearchWord word) {
        return select(
                "PARAMETER_NAME, PARAMETER_VALUE from #JOB_EXECUTION_PARAMS e",
                " and PARAMETER_NAME not like 'clusterboost.%'"
                        + " and (lower(PARAMETER_VALUE) like ? or lower(PARAMETER_NAME) like ?)",
                hit -> secrets.show(Map.of(hit.name(), hit.text())).values().stream()
                        .anyMatch(shown -> word.isIn(hit.name() + "=" + shown)),
                List.of(word.pattern(), word.pattern()));
    }

    private Set<Long> inReason(SearchWord word) {
        return select(
                "STATUS, EXIT_MESSAGE from " + EXECUTIONS,
                " and lower(EXIT_MESSAGE) like ?",
                hit -> word.isIn(FailureReasons.reason(hit.text())),
                List.of(word.pattern()));
    }

    private Set<Long> ofJobs(List<String> names) {
        String among = " and i.JOB_NAME in (" + String.join(", ", Collections.nCopies(names.size(), "?")) + ")";
        return names.isEmpty() ? Set.of() : select("JOB_NAME, STATUS from " + WITH_NAMES, among, hit -> true, names);
    }

    private Set<Long> inStatus(Set<BatchStatus> statuses) {
        return select("STATUS, EXIT_CODE from " + EXECUTIONS, JobHistory.among(statuses), hit -> true, List.of());
    }

    /** The bounds are written out, because the best plan depends on them. */
    private Set<Long> select(String columnsFrom, String condition, Predicate<Hit> wanted, List<String> arguments) {
        String query = "select e.JOB_EXECUTION_ID, " + columnsFrom + " where e.JOB_EXECUTION_ID >= " + from
                + " and e.JOB_EXECUTION_ID < " + to + condition;
        return tables
                .list(
                        query,
                        row -> new Hit(row.getLong(1), row.getString(2), Objects.toString(row.getString(3), "")),
                        arguments.toArray())
                .stream()
                .filter(wanted)
                .map(Hit::id)
                .collect(Collectors.toSet());
    }
}
