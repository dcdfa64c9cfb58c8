package io.clusterboost.contracts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.writers.Publication;
import io.clusterboost.writers.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.function.ThrowingConsumer;
import org.springframework.util.function.ThrowingSupplier;

/** The suite fails for a sink with a typical mistake, in the test that is meant to find it. */
class BrokenSinksIT {

    @SuppressWarnings("ImmutableEnumChecker") // The tests are method references.
    enum Flaw {
        NONE(suite -> {}, ""),
        PUBLISHES_ALL_THAT_WAS_STAGED(SinkContract::itLeavesOutAChunkThatWasStagedAndRolledBack, "but was"),
        DISCARDS_NOTHING(SinkContract::aRunThatIsAbandonedLeavesNothing, "has left"),
        WRITES_IN_PLACE(SinkContract::aKillWhileItPublishesShowsAllOrNothing, "after the kill"),
        APPENDS(SinkContract::aKillAfterItHasPublishedDoublesNothing, "a completed run shows");

        final ThrowingConsumer<SinkContract<?>> test;
        final String message;

        Flaw(ThrowingConsumer<SinkContract<?>> test, String message) {
            this.test = test;
            this.message = message;
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void theSuiteFinds(Flaw flaw) {
        assertThatThrownBy(() -> run(flaw, flaw.test))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(flaw.message);
    }

    @Test
    void withoutAFlawItLeavesOutAChunkThatWasRolledBack() throws Exception {
        run(Flaw.NONE, SinkContract::itLeavesOutAChunkThatWasStagedAndRolledBack);
    }

    private void run(Flaw flaw, ThrowingConsumer<SinkContract<?>> test) throws Exception {
        Files.writeString(folder.resolve("flaw"), flaw.name());
        Suite suite = new Suite();
        suite.openSandboxWithTarget(folder);
        try {
            test.acceptWithException(suite);
        } finally {
            suite.closeSandbox();
        }
    }

    static class Suite extends CsvExportIT {

        @Override
        protected Sink<Integer> sink(Sandbox sandbox) {
            return new Parts(
                    file(sandbox),
                    Flaw.valueOf(ThrowingSupplier.of(
                                    () -> Files.readString(sandbox.folder().resolve("flaw")))
                            .get()));
        }

        @Override
        protected List<Path> leftovers(Sandbox sandbox) throws IOException {
            return super.leftovers(sandbox).stream()
                    .filter(file -> !file.endsWith("flaw"))
                    .toList();
        }
    }

    /** Stages outside the database, as an upload in parts would. */
    private record Parts(Path file, Flaw flaw) implements Sink<Integer> {

        @Override
        public byte[] stage(String run, List<? extends Integer> items) throws IOException {
            String name = "%05d-%s".formatted(items.get(0), UUID.randomUUID());
            Files.write(
                    Files.createDirectories(file.resolveSibling(run)).resolve(name),
                    items.stream().map(String::valueOf).toList());
            return name.getBytes(UTF_8);
        }

        @Override
        public void publish(Publication publication) throws Exception {
            Path parts = file.resolveSibling(publication.run());
            boolean inPlace = flaw == Flaw.WRITES_IN_PLACE || flaw == Flaw.APPENDS;
            Path draft = inPlace ? file : file.resolveSibling("draft");
            if (flaw != Flaw.APPENDS) {
                Files.deleteIfExists(draft);
            }
            ThrowingConsumer<Path> copy = part ->
                    Files.write(draft, Files.readAllBytes(part), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            if (flaw == Flaw.PUBLISHES_ALL_THAT_WAS_STAGED) {
                try (Stream<Path> all = Files.list(parts)) {
                    all.sorted().forEach(copy);
                }
            } else {
                publication.forEachChunk(name -> copy.accept(parts.resolve(new String(name, UTF_8))));
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }

        @Override
        public void discard(String run) throws IOException {
            if (flaw != Flaw.DISCARDS_NOTHING) {
                FileSystemUtils.deleteRecursively(file.resolveSibling(run));
            }
        }
    }
}
