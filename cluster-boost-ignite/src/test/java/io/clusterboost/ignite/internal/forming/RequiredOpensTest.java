package io.clusterboost.ignite.internal.forming;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class RequiredOpensTest {

    @Test
    void missingOpensAreListedAsFlagsAndForTheManifest() {
        assertThatThrownBy(() -> RequiredOpens.check(name -> !name.equals("java.nio")))
                .hasMessageContainingAll("--add-opens=java.base/java.nio=ALL-UNNAMED", "Add-Opens: java.base/");
    }
}
