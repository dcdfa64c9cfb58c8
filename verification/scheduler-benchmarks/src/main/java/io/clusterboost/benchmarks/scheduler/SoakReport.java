package io.clusterboost.benchmarks.scheduler;

import io.clusterboost.harness.Spread;
import io.clusterboost.harness.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Counts, for each contestant and schedule, the instants that ran twice or never. */
record SoakReport(List<Soak.Fault> faults, long from, long until) {

    private static final Pattern FIRED = Pattern.compile("^fired (\\S+) (\\d{13}) (\\d{13})$", Pattern.MULTILINE);

    /** A fault this soon after an instant may have come between its claim and its start. */
    private static final long CLAIMING_MILLIS = 100;

    private record Started(String task, long instant, long at) {}

    void print(String output) {
        System.out.println(
                faults.stream().collect(Collectors.groupingBy(Soak.Fault::kind, TreeMap::new, Collectors.counting()))
                        + " in " + Duration.ofMillis(until - from).toSeconds() + " s");
        Table table = new Table(
                "task",
                "instants",
                "doubled",
                "lost in an outage",
                "lost to a kill after the claim",
                "lost otherwise",
                "ms late");
        FIRED.matcher(output)
                .results()
                .map(match ->
                        new Started(match.group(1), Long.parseLong(match.group(2)), Long.parseLong(match.group(3))))
                .filter(run -> run.instant() >= from && run.instant() < until)
                .collect(Collectors.groupingBy(Started::task, TreeMap::new, Collectors.toList()))
                .forEach((task, runs) -> count(task, runs, table));
        table.print();
    }

    private void count(String task, List<Started> runs, Table table) {
        long period = SoakNode.PERIOD.toMillis();
        long phase = task.endsWith("rate") ? period / 2 : 0;
        List<Long> instants = LongStream.iterate(
                        from + Math.floorMod(phase - from, period), each -> each < until, each -> each + period)
                .boxed()
                .toList();
        Map<Long, Long> counts = runs.stream().collect(Collectors.groupingBy(Started::instant, Collectors.counting()));
        List<Long> lost = instants.stream()
                .filter(instant -> !counts.containsKey(instant))
                .toList();
        List<Long> outside = lost.stream()
                .filter(instant -> !during(Soak.Kind.OUTAGE, instant))
                .toList();
        List<Long> otherwise = outside.stream()
                .filter(instant -> !during(Soak.Kind.KILL, instant))
                .toList();
        table.row(
                task,
                instants.size(),
                counts.values().stream().filter(count -> count > 1).count(),
                lost.size() - outside.size(),
                outside.size() - otherwise.size(),
                otherwise.size(),
                Spread.of(runs.stream().map(run -> run.at() - run.instant()).toList()));
        if (!otherwise.isEmpty()) {
            System.out.println("  " + task + " lost otherwise: " + otherwise);
        }
    }

    private boolean during(Soak.Kind kind, long instant) {
        return faults.stream()
                .anyMatch(fault ->
                        fault.kind() == kind && instant >= fault.from() - CLAIMING_MILLIS && instant <= fault.until());
    }
}
