package io.clusterboost.steps.internal.call;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.steps.RetryLaterException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpConnectTimeoutException;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.util.ClassUtils;
import org.springframework.web.client.RestClientResponseException;

/** Recognizes the failures after which a call is known to have had no effect, so that it is safe to repeat. */
final class Outages {

    private static final int MOST_CAUSES = 30;
    private static final boolean SPRING_WEB = ClassUtils.isPresent(
            "org.springframework.web.client.RestClientResponseException", Outages.class.getClassLoader());

    private Outages() {}

    static Optional<RetryLaterException> behind(Throwable failure) {
        if (SqlErrors.isTransient(failure)) {
            return Optional.of(new RetryLaterException(nameOf(failure), Duration.ZERO));
        }
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .flatMap(cause -> Stream.ofNullable(of(cause)))
                .findFirst();
    }

    private static @Nullable RetryLaterException of(Throwable cause) {
        if (cause instanceof RetryLaterException said) {
            return said;
        }
        boolean unreachable = cause instanceof ConnectException
                || cause instanceof NoRouteToHostException
                || cause instanceof UnknownHostException
                || cause instanceof HttpConnectTimeoutException
                // A socket has one exception for connecting and for reading.
                || (cause instanceof SocketTimeoutException
                        && String.valueOf(cause.getMessage())
                                .toLowerCase(Locale.ROOT)
                                .contains("connect timed out"));
        if (unreachable) {
            return new RetryLaterException(nameOf(cause), Duration.ZERO);
        }
        return SPRING_WEB ? SpringWeb.refusalIn(cause) : null;
    }

    /** A message may hold the address, and that a secret. */
    private static String nameOf(Throwable failure) {
        return failure.getClass().getSimpleName();
    }

    /** Apart, so that nothing loads it without spring-web. */
    private static final class SpringWeb {

        static @Nullable RetryLaterException refusalIn(Throwable cause) {
            if (!(cause instanceof RestClientResponseException response)) {
                return null;
            }
            int status = response.getStatusCode().value();
            if (status != HttpStatus.TOO_MANY_REQUESTS.value() && status != HttpStatus.SERVICE_UNAVAILABLE.value()) {
                return null;
            }
            HttpHeaders headers = response.getResponseHeaders();
            return new RetryLaterException(
                    "HTTP " + status, headers == null ? null : headers.getFirst(HttpHeaders.RETRY_AFTER));
        }
    }
}
