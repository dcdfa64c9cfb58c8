package io.clusterboost.batch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CarriedFailureTest {

    @SuppressWarnings("serial") // The field is what keeps it from being serialized.
    private static final class Odd extends RuntimeException {

        final Thread holder = Thread.currentThread();

        @Override
        public String getMessage() {
            return "held by " + holder.getName();
        }
    }

    @Test
    void anExceptionArrivesAsItself() {
        Throwable sent = new ArithmeticException("by zero");
        Throwable received = CarriedFailure.of(sent).restore();
        assertThat(received).isInstanceOf(ArithmeticException.class).hasMessage("by zero");
        assertThat(received.getStackTrace()).isEqualTo(sent.getStackTrace());
    }

    @Test
    void oneThatCannotTravelArrivesAsText() {
        assertThat(CarriedFailure.of(new Odd()).restore())
                .hasMessageContainingAll("Odd: held by", "CarriedFailureTest");
    }
}
