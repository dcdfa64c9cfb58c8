package io.clusterboost.admin.dashboard;

import io.clusterboost.admin.AdminController;
import io.clusterboost.admin.Secrets;
import io.clusterboost.audit.AuditItem;
import io.clusterboost.audit.AuditService;
import io.clusterboost.audit.AuditStatus;
import io.clusterboost.audit.AuditTaskInfo;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Tells what ran where under a tracking id. */
@AdminController
record AuditController(AuditService audit, Secrets secrets, int mostListed) {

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
    Audit runs(@RequestParam String trackingId) {
        List<AuditItem> items = audit.getItems(trackingId);
        return new Audit(
                items.size(),
                items.stream()
                        .skip(Math.max(0, items.size() - mostListed))
                        .map(this::describe)
                        .toList());
    }

    private Run describe(AuditItem item) {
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
                error == null ? null : masked(error));
    }

    private Failure masked(AuditTaskInfo.Failure error) {
        String message = error.message();
        return new Failure(
                error.type(),
                message == null ? null : secrets.mask(message, Map.of()),
                secrets.mask(error.stackTrace(), Map.of()));
    }
}
