package io.clusterboost.steps.internal.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpStatus;
import org.springframework.web.client.HttpServerErrorException;

class OutagesTest {

    @Test
    void aCallThatNeverArrivedOrWasTurnedAwayMetAnOutage() {
        assertThat(List.of(
                        new IOException(new UnknownHostException()),
                        new SocketTimeoutException("Connect timed out"),
                        new HttpServerErrorException(HttpStatus.SERVICE_UNAVAILABLE)))
                .allMatch(failure -> Outages.behind(failure).isPresent());
    }

    @Test
    void aCallThatMayHaveArrivedDidNot() {
        assertThat(List.of(
                        new SocketException("Connection reset"),
                        new SocketTimeoutException("Read timed out"),
                        new HttpServerErrorException(HttpStatus.GATEWAY_TIMEOUT)))
                .allMatch(failure -> Outages.behind(failure).isEmpty());
    }
}
