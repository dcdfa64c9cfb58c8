package io.clusterboost.steps.internal.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.steps.Sender;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.core.ResolvableType;

class EventFormatTest {

    enum Tone {
        PLAIN,
        LOUD {}
    }

    sealed interface Change permits Opened, Closed {}

    record Opened(long id) implements Change {}

    record Closed(Tone tone) implements Change {}

    record Box<T>(T content) {}

    @SuppressWarnings("ArrayRecordComponent") // Users have such records.
    record Everything(
            List<Change> changes,
            Map<Tone, Set<BigDecimal>> amounts,
            Box<Opened> box,
            Optional<String> note,
            int[] counts,
            Object anything,
            Account account) {}

    record Any(Object value) {}

    static class Account {
        final String name;
        Account parent;

        Account(String name) {
            this.name = name;
        }
    }

    private static EventFormat formatOf(Class<?> type) {
        return new EventFormat(ResolvableType.forClass(type));
    }

    @Test
    void nestedDataComesBackEqual() {
        Everything item = new Everything(
                Arrays.asList(new Opened(Long.MIN_VALUE), null, new Closed(Tone.LOUD)),
                Map.of(Tone.PLAIN, Set.of(new BigDecimal("1.50"))),
                new Box<>(new Opened(1)),
                Optional.empty(),
                new int[] {1, 2},
                List.of(1, 2L, "3"),
                new Account("a"));
        EventFormat format = formatOf(Everything.class);

        assertThat(format.decode("key", format.encode(item)))
                .usingRecursiveComparison()
                .isEqualTo(item);
    }

    @Test
    void plainValuesKeepTheirClassWhereNoneIsDeclared() {
        EventFormat format = formatOf(Any.class);

        assertThat(List.<Object>of(
                        "\0\"\\ \ud83d é😀",
                        -0.0,
                        Float.NaN,
                        (short) 1,
                        'c',
                        new BigDecimal("1E+400"),
                        LocalDate.MAX,
                        ZonedDateTime.parse("2027-10-31T02:30+01:00[Europe/Berlin]"),
                        ZoneId.of("Europe/Berlin"),
                        Timestamp.valueOf("2027-01-31 10:00:00.123456789"),
                        java.sql.Date.valueOf("2027-01-31"),
                        Date.from(Instant.EPOCH),
                        new UUID(1, 2)))
                .allSatisfy(value -> assertThat(((Any) format.decode("key", format.encode(new Any(value)))).value())
                        .isEqualTo(value)
                        .hasSameClassAs(value));
    }

    @Test
    void aClassThatTheRowNamesIsNeverMade() {
        byte[] forged = ("{\"value\":[\"" + Opened.class.getName() + "\",{\"id\":\"1\"}]}").getBytes(UTF_8);

        assertThatThrownBy(() -> formatOf(Any.class).decode("key", forged))
                .hasMessageContaining("The stored event key");
    }

    @Test
    void anEventOfAnotherShapeIsRefusedRatherThanHalfFilled() {
        assertThatThrownBy(() -> formatOf(Closed.class).decode("key", "{}".getBytes(UTF_8)))
                .hasMessageContaining("the version of the application that stored it");
    }

    @Test
    void whatWouldNotComeBackIsRefusedWhenItIsWritten() {
        Account own = new Account("own");
        own.parent = own;

        assertThatThrownBy(() -> formatOf(Account.class).encode(own)).hasMessageContaining("holds itself");
        assertThatThrownBy(() -> formatOf(Account.class).encode(new Account("a") {}))
                .hasMessageContaining("is declared");
        assertThatThrownBy(() -> formatOf(String.class).encode("x".repeat(5 << 20)))
                .hasMessageContaining("4 MB");
    }

    @Test
    void theSendersOwnTypeSaysWhatIsRead() {
        class Named implements Sender<Box<Opened>> {
            private static final long serialVersionUID = 1L;

            @Override
            public void send(Box<Opened> item, String key) {}
        }
        EventFormat format = Sending.by(new Named()).format();

        assertThat(format.decode("key", format.encode(new Box<>(new Opened(1)))))
                .isEqualTo(new Box<>(new Opened(1)));
    }
}
