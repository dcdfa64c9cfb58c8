package io.clusterboost.jobs.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.internal.storage.Storages;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ByteArrayResource;

class ContentDigestTest {

    private static final int TIME_IN_HEADER = 4;

    @Test
    void aFileThatIsPackedAgainHasTheSameContent() throws IOException {
        byte[] later = gzip("id\n1\n");
        later[TIME_IN_HEADER]++;

        assertThat(digest(later)).isEqualTo(digest(gzip("id\n", "1\n"))).isEqualTo(digest("id\n1\n".getBytes(UTF_8)));
    }

    @Test
    void everyMemberCounts() throws IOException {
        assertThat(digest(gzip("id\n", "1\n"))).isNotEqualTo(digest(gzip("id\n", "2\n")));
    }

    @Test
    void aFileThatIsCutShortIsAnotherContent() throws IOException {
        byte[] whole = gzip("id\n1\n");

        assertThat(digest(Arrays.copyOf(whole, whole.length - 1))).isNotEqualTo(digest(whole));
    }

    private static String digest(byte[] stored) throws IOException {
        return ContentDigest.of(Storages.of(new ByteArrayResource(stored)));
    }

    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return packed.toByteArray();
    }
}
