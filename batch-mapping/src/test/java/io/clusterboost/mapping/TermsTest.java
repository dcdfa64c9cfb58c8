package io.clusterboost.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TermsTest {

    private static SealedTerms.Change change(Terms before, Terms after) {
        return SealedTerms.decode(SealedTerms.of(before).encode()).changeTo(after);
    }

    @Test
    void valuesDifferExactlyWhenTheirListsDo() {
        Random random = new Random(7);
        List<String> pieces = Arrays.asList("", "a", "a, a", "1:a", "null", null, "]");
        Supplier<List<String>> any = () -> random.ints(random.nextInt(3), 0, pieces.size())
                .mapToObj(pieces::get)
                .toList();
        for (int round = 0; round < 2000; round++) {
            List<String> one = any.get();
            List<String> other = any.get();

            assertThat(change(Terms.NONE.with("a; b", one), Terms.NONE.with("a; b", other))
                            .exists())
                    .as("%s and %s", one, other)
                    .isEqualTo(!one.equals(other));
        }
    }

    @Test
    void whatDiffersOnlyBetweenJvmsIsNoChange() {
        Terms one = Terms.NONE
                .with("set", new LinkedHashSet<>(List.of(1, 2)))
                .with("bytes", new byte[] {1})
                .with("any", new Object());
        Terms other = Terms.NONE
                .with("any", new Object())
                .with("bytes", new byte[] {1})
                .with("set", new LinkedHashSet<>(List.of(2, 1)));

        assertThat(change(one, other).names()).isEmpty();
    }

    @Test
    void aFixedTermThatComesOrGoesCannotBeAccepted() {
        Terms fixed = Terms.NONE.withFixed("key", "id");

        assertThat(change(fixed, Terms.NONE)).isEqualTo(new SealedTerms.Change(List.of("key"), null));
        assertThat(change(Terms.NONE, fixed)).isEqualTo(new SealedTerms.Change(List.of("key"), null));
    }

    @Test
    void oneValueIsStoredDifferentlyInEachRun() {
        Terms terms = Terms.NONE.with("password", "secret");
        Supplier<String> hash = () -> SealedTerms.of(terms).encode().replaceAll(".*;", "");

        assertThat(hash.get()).isNotEqualTo(hash.get());
    }
}
