package io.clusterboost.ignite.internal.serialization;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.ClassUtils;

/** What nodes of release 0.1.0 rely on, however our classes are arranged. */
class WireNamesTest {

    /** Written by release 0.1.0: the list [a, b], with a patch that keeps b and adds c. */
    private static final byte[] PATCHED = Base64.getDecoder()
            .decode(
                    "AAAeACjgQZRJ+qd4MAQ5IdoS6SmSIXOlPSDNRMgl9eCYj87UC6EARxGicMgwFFEnTORoAAAKAABaAggVBGEEYgAeAi2QxUCD85FRMAQ5IdoS6SmSIXOlPSDNRMgt9eCYj86RZGEbOQBXkWRhGzkACAM3kY+eABRRAFoCAQAeBCFADCep7vE9MAI5IdoS6SmSIXOlPSDNRMgiUgJhD/SCHpg0oaMlwBQFAgAeAQAFAAAVBGMAHgYaUM2mMAANGTAAOSHaEukpkiFzpT0gzUTIIlICYQ/05xog/Q==");

    @SuppressWarnings("serial") // The field is not serializable on purpose.
    private static final class Odd extends RuntimeException {
        final Optional<String> detail = Optional.of("kept");
    }

    private final Codec codec = new Codec(getClass().getClassLoader());

    @ParameterizedTest
    @ValueSource(strings = {"RemoteCall$Fan", "RemoteJob", "ValueFilter", "NodeCommunication", "Presence$Notice"})
    void whatIgniteSendsByNameKeepsItsName(String name) {
        assertThat(ClassUtils.isPresent("io.clusterboost.ignite." + name, null)).isTrue();
    }

    @Test
    void aPatchOfThatReleaseIsApplied() {
        assertThat(codec.<List<String>>decode(PATCHED)).containsExactly("b", "c");
    }

    @Test
    void anExceptionsUnserializableFieldTravelsUnderItsOldName() {
        SentException sent = SentException.of(new Odd(), codec);

        assertThat(new String(sent.serialized(), ISO_8859_1)).contains("io.clusterboost.ignite.Throwables$Encoded");
        assertThat(((Odd) sent.restore(codec)).detail).contains("kept");
    }
}
