package io.clusterboost.examples.migration;

import java.math.BigDecimal;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Stands for a remote service: it does not know every currency, and now and then it does not answer. */
@Component
class Rates {

    static final class Unavailable extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    static final class UnknownCurrency extends RuntimeException {

        private static final long serialVersionUID = 1L;

        UnknownCurrency(String currency) {
            super("No rate for " + currency);
        }
    }

    private final Set<Long> failedOnce = ConcurrentHashMap.newKeySet();

    BigDecimal inEuros(Subscription subscription) {
        if (subscription.id % 37 == 0 && failedOnce.add(subscription.id)) {
            throw new Unavailable();
        }
        return switch (subscription.currency) {
            case "EUR" -> subscription.price;
            case "USD" -> subscription.price.multiply(new BigDecimal("0.9"));
            default -> throw new UnknownCurrency(subscription.currency);
        };
    }
}
