package io.clusterboost.admin.internal.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureReasonsTest {

    @Test
    void aLongTraceKeepsEveryCause() {
        String frames = "\tat some.pkg.Type.method(Type.java:1)\n".repeat(90);
        String trace = "a.Outer: one\n" + frames + "Caused by: b.Middle: two\n" + frames + "Caused by: c.Root: three\n"
                + frames;

        assertThat(FailureReasons.shortened(trace))
                .hasSizeLessThan(2500)
                .contains("Caused by: c.Root: three\n\tat some");
    }
}
