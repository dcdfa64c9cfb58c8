package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.internal.secrets.SecretHistory;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.SearchText;
import io.clusterboost.audit.AuditItem;
import io.clusterboost.audit.AuditService;
import io.clusterboost.audit.AuditStatus;
import io.clusterboost.audit.AuditTaskInfo;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Tells what ran where under a tracking id. */
@AdminController
record AuditController(AuditService audit, SecretHistory secrets, int mostListed) {

    private static final String WITHHELD =
            "The message is older than batch.cluster.history-retention, so its secrets can no longer be masked.";

    /** @param runs the newest of the total, in the order of their start */
    record Audit(int total, List<Run> runs) {}

    record Run(
            String id,
            String task,
            String node,
            AuditStatus status,
            long start,
            @Nullable Long end,
            @Nullable Failure failure) {}

    record Failure(String type, @Nullable String message, String stackTrace) {}

    @GetMapping("/audit")
    Audit runs(@RequestParam String trackingId, @RequestParam(defaultValue = "") String q) {
        SearchText search = SearchText.of(q);
        List<AuditItem> items = audit.getItems(trackingId);
        if (search.isEmpty()) {
            return new Audit(items.size(), describe(newest(items)));
        }
        List<Run> found = describe(items).stream()
                .filter(run -> search.isIn(textsOf(run)))
                .toList();
        return new Audit(found.size(), newest(found));
    }

    private <T> List<T> newest(List<T> all) {
        return all.subList(Math.max(0, all.size() - mostListed), all.size());
    }

    private List<Run> describe(List<AuditItem> items) {
        UnaryOperator<String> mask = maskFor(items);
        return items.stream().map(item -> describe(item, mask)).toList();
    }

    private static Stream<String> textsOf(Run run) {
        return Stream.concat(
                Stream.of(run.task(), run.node(), run.status().name()),
                Stream.ofNullable(run.failure())
                        .map(failure -> failure.type() + ": " + Objects.toString(failure.message(), "")));
    }

    /** A record does not tell which job's thread, if any, called its task. */
    private UnaryOperator<String> maskFor(List<AuditItem> items) {
        List<Instant> times = items.stream()
                .map(AuditItem::taskInfo)
                .filter(task -> task.error() != null)
                .flatMap(task -> Stream.of(task.start(), Objects.requireNonNull(task.end())))
                .toList();
        return times.isEmpty()
                ? UnaryOperator.identity()
                : secrets.maskFor(Collections.min(times), Collections.max(times), AuditTaskInfo.Failure.LONGEST_TEXT);
    }

    private Run describe(AuditItem item, UnaryOperator<String> mask) {
        AuditTaskInfo task = item.taskInfo();
        Instant end = task.end();
        AuditTaskInfo.Failure error = task.error();
        return new Run(
                item.id(),
                task.beanName(),
                item.nodeName(),
                task.status(),
                task.start().toEpochMilli(),
                end == null ? null : end.toEpochMilli(),
                error == null ? null : masked(error, task.start(), mask));
    }

    private Failure masked(AuditTaskInfo.Failure error, Instant start, UnaryOperator<String> mask) {
        if (!secrets.reaches(start)) {
            return new Failure(error.type(), WITHHELD, "");
        }
        String message = error.message();
        return new Failure(error.type(), message == null ? null : mask.apply(message), mask.apply(error.stackTrace()));
    }
}
