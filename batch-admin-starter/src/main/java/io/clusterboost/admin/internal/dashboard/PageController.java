package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.AdminProperties;
import io.clusterboost.admin.internal.web.AdminAccess;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.AdminRoutes;
import io.clusterboost.jobs.internal.parameters.Secrets;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

/**
 * Serves the page's files, which lie where the application's own resource handlers do not look. Every address in the
 * page is relative, so it works under a context path and behind a proxy that changes the prefix.
 */
@AdminController(page = true)
record PageController(
        AdminProperties properties,
        AdminAccess access,
        ObjectProvider<AdminRoutes> routes,
        Secrets secrets,
        Application application) {

    private static final String FILE = "{file:[a-z]+\\.(?:js|css|svg)}";
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'";
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    /**
     * @param api the API's address, relative to the page
     * @param operations what this application's API offers, such as {@code GET /audit}
     * @param challenged whether the browser signs in with each request, as under HTTP Basic
     */
    record Settings(
            String api,
            Application application,
            boolean mayOperate,
            List<String> operations,
            boolean challenged,
            long now) {}

    /** @param clustered whether the cluster recovers the jobs of a lost node by itself */
    record Application(@Nullable String name, boolean clustered) {}

    /** Relative addresses need the trailing slash. */
    @GetMapping({"", "/"})
    ResponseEntity<Resource> page(HttpServletRequest request) {
        return request.getRequestURI().endsWith("/")
                ? file("index.html")
                : ResponseEntity.status(HttpStatus.FOUND)
                        .header(HttpHeaders.LOCATION, StringUtils.getFilename(properties.dashboardPath()) + "/")
                        .build();
    }

    @GetMapping("/{folder:core|parts|charts|views|css}/" + FILE)
    ResponseEntity<Resource> fileIn(@PathVariable String folder, @PathVariable String file) {
        return file(folder + "/" + file);
    }

    @GetMapping("/" + FILE)
    ResponseEntity<Resource> file(@PathVariable String file) {
        Resource content = new ClassPathResource("page/" + file, PageController.class);
        if (!content.exists()) {
            throw AdminException.notFound("The dashboard has no file " + file);
        }
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, TYPES.get(StringUtils.getFilenameExtension(file)) + ";charset=UTF-8")
                .header("Content-Security-Policy", POLICY)
                .body(content);
    }

    /** Whether a form has to hide what is typed for a parameter of this name. */
    @GetMapping("/secret.json")
    boolean isSecret(@RequestParam String name) {
        return secrets.isSecret(name);
    }

    @GetMapping("/settings.json")
    Settings settings(HttpServletRequest request) {
        String toRoot = "../".repeat(StringUtils.countOccurrencesOf(properties.dashboardPath(), "/"));
        return new Settings(
                toRoot + properties.basePath().substring(1),
                application,
                access.mayOperate(request),
                routes.getObject().operations(),
                request.getHeader(HttpHeaders.AUTHORIZATION) != null,
                System.currentTimeMillis());
    }
}
