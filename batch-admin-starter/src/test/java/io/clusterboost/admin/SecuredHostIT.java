package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.AdminRoutes;
import io.clusterboost.admin.internal.web.ChangingGet;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** An application with Spring Security, and with endpoints, advice and JSON settings of its own. */
class SecuredHostIT {

    private static final AdminServer server = AdminServer.start(
            List.of(Host.class, Orders.class, Advice.class, Extra.class, Page.class, RoutineJobs.class),
            AdminServer.WITH_SECURITY,
            "batch.admin.base-path=ops/",
            "batch.admin.include-stack-trace=true",
            "batch.admin.max-running=1",
            "spring.batch.jdbc.table-prefix=BATCH_",
            "spring.jackson.property-naming-strategy=SNAKE_CASE");

    @Configuration(proxyBeanMethods = false)
    static class Host {

        /** Lets everybody through, as an application that knows nothing of our paths might. */
        @Bean
        SecurityFilterChain chain(HttpSecurity http) {
            return http.authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                    .httpBasic(Customizer.withDefaults())
                    .build();
        }

        @Bean
        UserDetailsService users() {
            return name ->
                    User.withUsername(name).password("{noop}pw").roles(name).build();
        }
    }

    @RestController
    static class Orders {

        @RequestMapping("/ops/orders")
        String orders() {
            return "orders";
        }
    }

    @RestControllerAdvice
    static class Advice {

        @ExceptionHandler
        String swallow(Exception failure) {
            return "swallowed";
        }
    }

    @AdminController
    static class Extra {

        @ChangingGet
        @GetMapping("/extra/cancel")
        boolean cancel() {
            return true;
        }

        @GetMapping("/extra/broken")
        void broken() {
            throw new IllegalStateException("at jdbc:x://db/shop?password=hunter2");
        }
    }

    @AdminController(page = true)
    static class Page {

        @GetMapping("/extra")
        String page() {
            return "page";
        }
    }

    @AfterAll
    static void close() {
        server.close();
    }

    @Test
    void everyPathAsksForARoleAlsoOnLoopback() {
        assertThat(server.bean(AdminRoutes.class).operations())
                .hasSizeGreaterThan(15)
                .contains("POST /routines/{name}/run-again")
                .allSatisfy(operation -> {
                    String[] parts = operation.replaceAll("\\{[^}]*}", "1").split(" ", -1);
                    AdminServer.Reply anonymous = server.send(parts[0], parts[1], null);
                    assertThat(anonymous.status()).as(operation).isEqualTo(401);
                    assertThat(anonymous.header("WWW-Authenticate")).startsWith("Basic");
                    as("OTHER", parts[0], parts[1]).refusal(403, "JobSecurityException");
                    if (!parts[0].equals("GET")) {
                        assertThat(as("BATCH_READER", parts[0], parts[1]).refusal(403, "JobSecurityException"))
                                .contains("BATCH_OPERATOR");
                    }
                });
    }

    @Test
    void anOperatorNeedsNoCsrfTokenButNoOtherSiteCanUseItsLogin() {
        as("BATCH_OPERATOR", "POST", "/jobs/waiting/start", "Origin", "https://other.example")
                .refusal(403, "JobSecurityException");
        long id = as("BATCH_OPERATOR", "POST", "/jobs/waiting/start").executionId();

        assertThat(as("BATCH_READER", "GET", "/jobexecutions/" + id)
                        .json()
                        .get("jobName")
                        .asString())
                .isEqualTo("waiting");
        assertThat(as("BATCH_OPERATOR", "POST", "/jobs/quick/start").refusal(429, "JobStartException"))
                .contains("max-running");
        assertThat(as("BATCH_OPERATOR", "POST", "/jobexecutions/" + id + "/stop")
                        .status())
                .isEqualTo(204);
    }

    @Test
    void aReaderSeesARoutineAndAnOperatorActsOnIt() {
        assertThat(as("BATCH_READER", "GET", "/routines/night").status()).isEqualTo(200);
        assertThat(as("BATCH_OPERATOR", "POST", "/routines/night/backfill/cancel")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aGetThatOperatesIsForOperatorsWhoAreNotBrowsers() {
        assertThat(as("BATCH_OPERATOR", "GET", "/extra/cancel").body()).isEqualTo("true");
        assertThat(as("BATCH_READER", "GET", "/extra/cancel").status()).isEqualTo(403);
        assertThat(as("BATCH_OPERATOR", "HEAD", "/extra/cancel").status()).isEqualTo(405);
        assertThat(as("BATCH_OPERATOR", "GET", "/extra/cancel", "Sec-Fetch-Site", "none")
                        .status())
                .isEqualTo(403);
        assertThat(as("BATCH_OPERATOR", "GET", "/extra/cancel", "User-Agent", "Mozilla/5.0")
                        .status())
                .isEqualTo(403);
    }

    @Test
    void anotherSiteMayLinkToThePageButNotEmbedIt() {
        String page = server.url() + "/batch/extra";

        assertThat(server.get(page).status()).isEqualTo(401);
        assertThat(as("BATCH_READER", "GET", page, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document")
                        .body())
                .isEqualTo("page");
        assertThat(as("BATCH_READER", "GET", page, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "iframe")
                        .status())
                .isEqualTo(403);
    }

    @Test
    void theApplicationKeepsItsOwnPathsAndTheirProtection() {
        assertThat(server.get("/orders").body()).isEqualTo("orders");
        assertThat(as("BATCH_OPERATOR", "POST", "/orders").status()).isIn(401, 403);
    }

    @Test
    void aTraceIsGivenOnRequestAndWithoutSecrets() {
        AdminServer.Reply reply = as("BATCH_READER", "GET", "/extra/broken");

        reply.refusal(500, "IllegalStateException");
        assertThat(reply.json().get("stackTrace").asString())
                .contains("Extra.broken")
                .doesNotContain("hunter2");
    }

    private static AdminServer.Reply as(String role, String method, String path, String... headers) {
        String login = "Basic " + Base64.getEncoder().encodeToString((role + ":pw").getBytes(StandardCharsets.UTF_8));
        return server.send(
                method,
                path,
                null,
                Stream.concat(Stream.of("Authorization", login), Stream.of(headers))
                        .toArray(String[]::new));
    }
}
