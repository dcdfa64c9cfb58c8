package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.api.LatestExecutions.Latest;
import io.clusterboost.admin.internal.secrets.FailureReasons;
import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.batch.core.BatchStatus;

/** The executions with ids from {@code from} up to but without {@code to}, in which a search asks the database. */
record Stretch(BatchTables tables, Secrets secrets, Map<String, Latest> jobs, long from, long to) {

    /** So many are read and looked at sooner than the database could be asked about another word. */
    private static final int FEW = 300;

    private static final String EXECUTIONS = "STATUS, EXIT_CODE from #JOB_EXECUTION e";

    private record Hit(long id, String name, String text) {}

    /** One way in which an execution can meet a demand of the filter. */
    private record Way(String columnsFrom, Condition condition, Predicate<Hit> wanted) {}

    /** The ids of all that the filter admits, and of a few more. */
    Set<Long> candidates(ExecutionSearch.Filter filter) {
        List<List<Way>> demands = new ArrayList<>();
        if (!filter.statuses().isEmpty()) {
            demands.add(List.of(inStatus(filter.statuses())));
        }
        if (!filter.job().isEmpty()) {
            demands.add(ofJobs(filter.job()::equals).toList());
        }
        filter.words().forEach(word -> demands.add(having(word)));
        return meetingAll(demands.size() == 1 ? demands : rarestFirst(demands));
    }

    /** Goes by the latest executions of the stretch, so that a common word costs little beside a rare one. */
    private List<List<Way>> rarestFirst(List<List<Way>> demands) {
        Stretch sample = new Stretch(tables, secrets, jobs, to - FEW, to);
        return demands.stream()
                .map(demand -> Map.entry(sample.meeting(demand).size(), demand))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private Set<Long> meetingAll(List<List<Way>> demands) {
        Set<Long> ids = meeting(demands.get(0));
        for (int next = 1; next < demands.size() && ids.size() > FEW; next++) {
            ids.retainAll(meeting(demands.get(next)));
        }
        return ids;
    }

    private Set<Long> meeting(List<Way> demand) {
        return demand.stream()
                .flatMap(way -> select(way).stream().filter(way.wanted()))
                .map(Hit::id)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private List<Way> having(SearchWord word) {
        List<Way> ways = new ArrayList<>();
        Stream.of(BatchStatus.values()).filter(word::names).forEach(status -> ways.add(inStatus(Set.of(status))));
        ofJobs(word::isIn).forEach(ways::add);
        Optional.ofNullable(word.day()).map(Stretch::startedOn).ifPresent(ways::add);
        ways.add(inReason(word));
        ways.add(inParameters(word));
        return ways;
    }

    private Way inParameters(SearchWord word) {
        Condition shown =
                like("PARAMETER_VALUE", "%", word.text(), "%").or(like("PARAMETER_NAME", "%", word.text(), "%"));
        String[] sides = word.text().split("=", 2);
        if (sides.length == 2) {
            shown = shown.or(like("PARAMETER_NAME", "%", sides[0], "").and(like("PARAMETER_VALUE", "", sides[1], "%")));
        }
        return new Way(
                "PARAMETER_NAME, PARAMETER_VALUE from #JOB_EXECUTION_PARAMS e",
                new Condition("PARAMETER_NAME not like 'clusterboost.%'", List.of()).and(shown),
                hit -> secrets.show(Map.of(hit.name(), hit.text())).values().stream()
                        .anyMatch(value -> word.isIn(hit.name() + "=" + value)));
    }

    private Way inReason(SearchWord word) {
        return new Way(
                "STATUS, EXIT_MESSAGE from #JOB_EXECUTION e",
                new Condition("EXIT_MESSAGE like '_%'", List.of()).and(like("EXIT_MESSAGE", "%", word.text(), "%")),
                hit -> word.isIn(FailureReasons.reason(hit.text())));
    }

    /** None if no such job has run within the stretch. */
    private Stream<Way> ofJobs(Predicate<String> wanted) {
        List<String> names = jobs.keySet().stream()
                .filter(wanted)
                .filter(name -> Objects.requireNonNull(jobs.get(name)).overlaps(from, to))
                .toList();
        String places = String.join(", ", Collections.nCopies(names.size(), "?"));
        return names.stream().map(jobs::get).reduce(Latest::orLater).stream()
                .map(latest -> new Way(
                        EXECUTIONS + " join #JOB_INSTANCE i on i.JOB_INSTANCE_ID = e.JOB_INSTANCE_ID",
                        new Condition(
                                "e.JOB_INSTANCE_ID <= " + latest.instanceId() + " and i.JOB_NAME in (" + places + ")",
                                names),
                        hit -> true));
    }

    private static Way inStatus(Set<BatchStatus> statuses) {
        return new Way(EXECUTIONS, new Condition("1 = 1" + JobHistory.among(statuses), List.of()), hit -> true);
    }

    private static Way startedOn(SearchWord.Day day) {
        List<Timestamp> bounds = List.of(Timestamp.from(day.begin()), Timestamp.from(day.end()));
        return new Way(EXECUTIONS, new Condition("START_TIME >= ? and START_TIME < ?", bounds), hit -> true);
    }

    private Condition like(String column, String before, String text, String after) {
        return Condition.like(tables.dialect().reads(), column, before, text, after);
    }

    /** The bounds are written out, because the best plan depends on them. */
    private List<Hit> select(Way way) {
        return tables.list(
                "select e.JOB_EXECUTION_ID, " + way.columnsFrom() + " where e.JOB_EXECUTION_ID >= " + from
                        + " and e.JOB_EXECUTION_ID < " + to + " and "
                        + way.condition().sql(),
                row -> new Hit(row.getLong(1), row.getString(2), Objects.toString(row.getString(3), "")),
                way.condition().arguments().toArray());
    }
}
