package io.clusterboost.mapping.internal.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import org.junit.jupiter.api.Test;

class PlainPropertiesTest {

    record Mixed(long plain, String checked, String stripped, int raised, String shown) {
        Mixed {
            Objects.requireNonNull(checked);
            stripped = stripped.strip();
            raised++;
        }

        @Override
        public String shown() {
            return shown + "!";
        }
    }

    static class Parent {
        private long id;

        public void setId(long id) {
            this.id = id;
        }

        public long getId() {
            return id;
        }
    }

    static class Bean extends Parent {
        String chosen;
        int doubled;

        public void setChosen(String chosen) {
            this.chosen = chosen.isEmpty() ? "none" : chosen;
        }

        public void setDoubled(int doubled) {
            this.doubled = 2 * doubled;
        }
    }

    @Test
    void aRecordKeepsWhatNeitherConstructorNorAccessorChanges() {
        assertThat(PlainProperties.of(Mixed.class)).containsExactlyInAnyOrder("plain", "checked");
    }

    @Test
    void aBeanKeepsWhatItsSettersOnlyStore() {
        assertThat(PlainProperties.of(Bean.class)).containsExactly("id");
    }
}
