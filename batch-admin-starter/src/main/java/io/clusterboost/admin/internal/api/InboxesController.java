package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.SearchText;
import io.clusterboost.jobs.InboxFile;
import io.clusterboost.jobs.Inboxes;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Shows what has come to the inboxes, and retries failed files. */
@AdminController
record InboxesController(Inboxes inboxes, Secrets secrets, Paging pages) {

    record InboxView(
            String name,
            String location,
            String jobName,
            @Nullable String problem) {}

    record FileView(
            String id,
            String name,
            long size,
            String sha256,
            InboxFile.State state,
            @Nullable String location,
            long arrivalTime,
            @Nullable Long endTime,
            @Nullable Long executionId,
            String note) {}

    @GetMapping("/inboxes")
    List<InboxView> list() {
        return inboxes.all().stream()
                .map(inbox -> new InboxView(
                        inbox.name(),
                        inbox.location(),
                        inbox.job(),
                        inboxes.problem(inbox.name()).map(this::masked).orElse(null)))
                .toList();
    }

    @GetMapping("/inboxes/{name}/files")
    ResponseEntity<List<FileView>> files(
            @PathVariable String name,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "0") long start,
            @RequestParam(defaultValue = "0") int count) {
        String search = String.join(" ", SearchText.of(q).words());
        return pages.reply(
                count,
                most -> inboxes.files(name, search, Paging.offset(start), most).stream()
                        .map(this::view)
                        .toList(),
                "start",
                page -> start + page.size());
    }

    @PostMapping("/inboxes/{name}/files/{file}/retry")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void retry(@PathVariable String name, @PathVariable String file) {
        inboxes.retry(name, file);
    }

    private FileView view(InboxFile file) {
        return new FileView(
                file.id(),
                file.name(),
                file.size(),
                file.sha256(),
                file.state(),
                file.location(),
                file.arrived().toEpochMilli(),
                file.ended() == null ? null : file.ended().toEpochMilli(),
                file.executionId(),
                masked(file.note()));
    }

    private String masked(String text) {
        return secrets.mask(text, Map.of());
    }
}
