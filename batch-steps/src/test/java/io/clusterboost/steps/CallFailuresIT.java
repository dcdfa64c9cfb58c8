package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.util.Assert;
import org.springframework.web.client.RestClient;

@ExtendWith(OutputCaptureExtension.class)
class CallFailuresIT extends CallCases {

    private static final RetryPolicy TWICE_MORE =
            RetryPolicy.builder().maxRetries(2).delay(Duration.ZERO).build();

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of(), "batch.service-wait=2s");
    }

    @Test
    void aCallThatMayHaveArrivedIsNotRepeatedWithoutAPolicyAndTheRowsBeforeItCommit() {
        String failure = failureOf(calling(50, n -> {
                    Assert.state(n != 30, "connection reset");
                    return new Row(n);
                })
                .sequential()
                .rejectLimit(5)
                .build());

        assertThat(failure).contains("The stage 'call' failed for number 30", "connection reset");
        assertThat(service.repeated()).isEmpty();
        rig.assertHoldsOneTo(29, table);
    }

    @Test
    void aPolicyRepeatsTheOneCallUnderItsKey() {
        AtomicInteger failures = new AtomicInteger(2);

        StepExecution step = completes(calling(50, n -> {
                    Assert.state(n != 30 || failures.decrementAndGet() < 0, "connection reset");
                    return new Row(n);
                })
                .retryPolicy(TWICE_MORE)
                .build());

        assertThat(service.repeated()).containsExactly(30);
        assertThat(callsOf(step).retries()).isEqualTo(2);
        rig.assertHoldsOneTo(50, table);
    }

    @Test
    void anAnswerThatComesAfterTheTimeLimitIsLost() {
        CompletableFuture<Void> repeated = new CompletableFuture<>();
        AtomicBoolean first = new AtomicBoolean(true);

        completes(calling(1, n -> {
                    if (first.getAndSet(false)) {
                        // As a client that no interrupt reaches.
                        repeated.join();
                        return new Row(-1);
                    }
                    repeated.complete(null);
                    await().pollDelay(Duration.ZERO).until(() -> service.inFlight.get() == 1);
                    return new Row(n);
                })
                .callTimeout(Duration.ofMillis(500))
                .retryPolicy(TWICE_MORE)
                .build());

        rig.assertHoldsOneTo(1, table);
    }

    @Test
    void aCallThatNeverAnswersFailsTheStep() {
        assertThat(failureOf(calling(1, n -> new CompletableFuture<Row>().get())
                        .callTimeout(Duration.ofMillis(50))
                        .build()))
                .contains("number 1", "No answer within the callTimeout of 50 ms");
    }

    @Test
    void aServiceThatIsDownIsWaitedForAndTheLogSaysSo(CapturedOutput log) {
        AtomicBoolean down = new AtomicBoolean(true);
        CompletableFuture<StepExecution> run = launch(job(calling(300, n -> {
                    if (down.get()) {
                        throw new IOException(new ConnectException());
                    }
                    return new Row(n);
                })
                .rejectLimit(300)
                .rejectOn(IOException.class)
                .build()));

        await().until(() ->
                log.getAll().contains("is waiting up to 2 s for a service that it calls: ConnectException"));
        down.set(false);

        run.join();
        rig.assertHoldsOneTo(300, table);
        assertThat(service.repeated()).hasSizeBetween(1, 64);
    }

    @Test
    void aServiceThatStaysAwayFailsTheStep() {
        assertThat(failureOf(calling(1, n -> {
                            throw new RetryLaterException("maintenance", "3600");
                        })
                        .build()))
                .contains("not available within batch.service-wait", "maintenance");
    }

    @Test
    void theRetryAfterOfARestClientsAnswerIsHonoured() throws IOException {
        List<Long> arrivals = Collections.synchronizedList(new ArrayList<>());
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            arrivals.add(System.nanoTime());
            exchange.getResponseHeaders().add("Retry-After", "1");
            exchange.sendResponseHeaders(arrivals.size() == 1 ? 429 : 204, -1);
            exchange.close();
        });
        server.start();
        RestClient client =
                RestClient.create("http://127.0.0.1:" + server.getAddress().getPort());
        try {
            completes(calling(
                            1,
                            n -> new Row(client.get()
                                    .retrieve()
                                    .toBodilessEntity()
                                    .getStatusCode()
                                    .value()))
                    .build());
        } finally {
            server.stop(0);
        }

        assertThat(rig.rowsOf(table)).containsExactly(204);
        assertThat(Duration.ofNanos(arrivals.get(1) - arrivals.get(0))).isGreaterThan(Duration.ofSeconds(1));
    }

    @Test
    void oneItemCanBeRejectedFromABatchAndItsLineIsKept(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), "n\n1\n02\nx\n4\n");

        StepExecution step = completes(rig.steps
                .named("step")
                .read(read.csv(file, Row.class))
                .<Row>callInBatches(10, (rows, batch) -> {
                    batch.reject(1, "unknown customer");
                    return batch.match(List.of(new Row(4), new Row(1)), Row::n, Row::n);
                })
                .write(rig.into(table))
                .rejectLimit(2)
                .build());

        assertThat(rig.rowsOf(table)).containsExactly(1, 4);
        assertThat(rejectsOf(step)).extracting(Reject::row).containsExactly(Map.of("n", "02"), Map.of("n", "x"));
        assertThat(rejectsOf(step).get(0)).satisfies(reject -> {
            assertThat(reject.place()).endsWith("in.csv, line 3");
            assertThat(reject.reason()).isEqualTo("unknown customer");
        });
    }

    @Test
    void answersThatDoNotMatchTheItemsFailWhateverIsRetriedOrRejected() {
        assertThat(failureOfBatch((items, batch) -> items.subList(1, 3))).contains("gave 2 answers for 3 items");
        assertThat(failureOfBatch((items, batch) -> batch.match(List.of(1, 3), n -> n, n -> n)))
                .contains("no answer for the item at index 1");
        assertThat(failureOfBatch((items, batch) -> batch.match(List.of(1, 2, 2, 3), n -> n, n -> n)))
                .contains("is repeated");
        assertThat(rig.rowsOf(table)).isEmpty();
    }

    @Test
    void itemsThatShareAnIdAreNotGivenEachOthersAnswers() {
        assertThat(failureOfBatch((items, batch) -> batch.match(List.of(3, 2, 1), n -> n % 2, n -> n % 2)))
                .contains("different answers for items that have the same id");
    }

    @Test
    void aKeyIsNotGivenToAnotherRowWhenANewWorkTableNumbersThemAgain() {
        String source = table("n int");
        fill(source, 3, n -> "" + n);
        AtomicBoolean fails = new AtomicBoolean(true);
        Job job = job(rig.steps
                .named("step")
                .read(read.table(source, Row.class).snapshot())
                .call(service.<Row, Row>counting(row -> {
                    Assert.state(!fails.get(), "The first execution fails");
                    return row;
                }))
                .write(rig.into(table))
                .build());
        failureOf(job);
        rig.database.execute("update " + source + " set n = n + 10");
        fails.set(false);

        completes(job);

        service.assertKeysAndItemsGoTogether();
    }

    @Test
    void aBatchThatIsRefusedAsAWholeSetsNoRowAside() {
        assertThat(failureOfBatch((items, batch) -> {
                    throw new BadDataException("one of them is wrong");
                }))
                .contains("the batch that begins with number 1", "call reject(index, reason)");
    }

    private String failureOfBatch(BatchCall<Integer, Integer> function) {
        return failureOf(numbers(3)
                .callInBatches(3, function)
                .process(Row::new)
                .write(rig.into(table))
                .sequential()
                .retryPolicy(TWICE_MORE)
                .rejectLimit(3)
                .rejectOn(RuntimeException.class)
                .build());
    }

    @Test
    void aFailureQuotesNothingWhereAColumnIsSensitive() {
        JobExecution run = rig.run(calling(1, n -> {
                    throw new IOException("card 4111");
                })
                .sensitive("value")
                .build());

        assertThat(run.getAllFailureExceptions())
                .singleElement()
                .satisfies(failure -> assertThat(failure)
                        .hasNoCause()
                        .hasMessage("The stage 'call' failed for a row: java.io.IOException"));
    }
}
