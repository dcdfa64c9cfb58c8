package io.clusterboost.readers.internal.blocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.mapping.internal.storage.StoredFile;
import io.clusterboost.test.internal.http.FileServer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A file at a web address for which the disk has no room. */
class LocalCopyTest {

    private final byte[] content = new byte[10_000_000];

    @AutoClose
    private final FileServer server = new FileServer(content);

    private final LocalCopy file = new LocalCopy(
            Storages.BUILT_IN.of(server.address("in.csv")).file(server.address("in.csv")), () -> content.length);

    LocalCopyTest() throws IOException {
        new Random(1).nextBytes(content);
    }

    @Test
    void isStreamedWithNoByteFetchedTwice() throws IOException {
        server.cutAnswers.set(2);

        try (InputStream in = file.open(0, StoredFile.END, "")) {
            assertThat(in.readAllBytes()).isEqualTo(content);
        }

        assertThat(file.isWhole()).isFalse();
        assertThat(server.sent).hasValue(content.length);
    }

    @Test
    void isRefusedIfItChangesWhileItIsStreamed() throws IOException {
        try (InputStream in = file.open(0, StoredFile.END, "")) {
            server.put(content);

            assertThatThrownBy(in::readAllBytes).isInstanceOf(StoredFile.ChangedException.class);
        }
    }

    @Test
    void isCopiedAllTheSameIfItsServerTakesNoRanges() throws IOException {
        server.takesRanges = false;

        file.open(0, StoredFile.END, "").close();

        assertThat(file.isWhole()).isTrue();
    }
}
