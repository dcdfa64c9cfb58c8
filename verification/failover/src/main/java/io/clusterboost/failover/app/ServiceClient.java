package io.clusterboost.failover.app;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;

/** Tells the service that the job's parameter {@code service} names of each call and each send. Thread-safe. */
public final class ServiceClient {

    /** The step's limit on calls and sends in flight. */
    public static final int MOST_CALLS = 16;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Set<String> failed = ConcurrentHashMap.newKeySet();

    /** A try that follows a failed one says so, since the retry policy has asked for that repeat. */
    Row tell(String stage, Row row, String key) throws IOException, InterruptedException {
        JobParameters job = Objects.requireNonNull(JobSynchronizationManager.getContext())
                .getJobExecution()
                .getJobParameters();
        String address = "%s/%s/%s/%d/%s/%b"
                .formatted(job.getString("service"), job.getString("table"), stage, row.id(), key, failed.remove(key));
        boolean answered = false;
        try {
            http.send(
                    HttpRequest.newBuilder(URI.create(address))
                            .POST(HttpRequest.BodyPublishers.noBody())
                            .build(),
                    HttpResponse.BodyHandlers.discarding());
            answered = true;
            return row;
        } finally {
            if (!answered) {
                failed.add(key);
            }
        }
    }
}
