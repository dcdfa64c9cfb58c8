package io.clusterboost.ignite.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.ResolvableType;

public class KeyCodecTest {

    record Pair<A, B>(A first, B second) {}

    record Wide(String text, Pair<String, DayOfWeek> pair, BigDecimal amount, double ratio, LocalDate day) {}

    public static final class Plain {
        final int number;
        final String text;

        public Plain(int number, String text) {
            this.number = number;
            this.text = text;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Plain plain && number == plain.number && text.equals(plain.text);
        }

        @Override
        public int hashCode() {
            return number;
        }
    }

    static final class WithoutEquals {}

    static final class CaseBlind {
        String text = "";

        @Override
        public boolean equals(Object other) {
            return other instanceof CaseBlind key && text.equalsIgnoreCase(key.text);
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    record OwnEquals(String text) {
        @Override
        public boolean equals(Object other) {
            return other instanceof OwnEquals;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    record FinalEquals(String text) {
        @Override
        public final boolean equals(Object other) {
            return other instanceof FinalEquals key && text.equalsIgnoreCase(key.text);
        }

        @Override
        public final int hashCode() {
            return 0;
        }
    }

    record WithSet(Set<String> tags) {}

    record Linked(Linked next) {}

    @Test
    void encodingsAreEqualExactlyWhenKeysAre() {
        KeyCodec<Wide> codec = codec(Wide.class);
        Random random = new Random(1);
        Map<String, Wide> seen = new HashMap<>();
        Set<Wide> keys = new HashSet<>();
        for (int i = 0; i < 5000; i++) {
            Wide key = new Wide(
                    text(random),
                    random.nextInt(5) == 0 ? null : new Pair<>(text(random), DayOfWeek.of(1 + random.nextInt(2))),
                    BigDecimal.ONE.setScale(random.nextInt(2)),
                    random.nextBoolean() ? 0.0 : -0.0,
                    LocalDate.EPOCH);
            String stored =
                    new String(((String) codec.encode(key)).getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
            assertThat(codec.decode(stored)).isEqualTo(key);
            seen.put(stored, key);
            keys.add(key);
        }
        assertThat(seen).hasSameSizeAs(keys).hasSizeLessThan(5000);
    }

    @Test
    void aPlainClassNeedsNoDefaultConstructor() {
        KeyCodec<Plain> codec = codec(Plain.class);
        assertThat(codec.decode(codec.encode(new Plain(1, "a,b")))).isEqualTo(new Plain(1, "a,b"));
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Object.class,
                byte[].class,
                List.class,
                Date.class,
                WithoutEquals.class,
                CaseBlind.class,
                OwnEquals.class,
                FinalEquals.class,
                WithSet.class,
                Linked.class,
                Pair.class
            })
    void aTypeThatCannotKeepThePromiseIsRefused(Class<?> type) {
        assertThatThrownBy(() -> codec(type))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("'orders' cannot promise");
    }

    private static String text(Random random) {
        List<String> pieces = List.of("", ",", "-", "=", "%002c", "?", "\ud800", "\udc00");
        return random.nextInt(10) == 0
                ? null
                : pieces.get(random.nextInt(pieces.size())) + pieces.get(random.nextInt(3));
    }

    private static <K> KeyCodec<K> codec(Class<K> type) {
        return KeyCodec.of(ResolvableType.forClass(type), "orders");
    }
}
