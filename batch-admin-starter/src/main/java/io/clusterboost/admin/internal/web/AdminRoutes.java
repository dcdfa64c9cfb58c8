package io.clusterboost.admin.internal.web;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.AdminProperties;
import io.clusterboost.jdbc.SetupException;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.http.MediaType;
import org.springframework.http.server.PathContainer;
import org.springframework.web.accept.ContentNegotiationManager;
import org.springframework.web.accept.FixedContentNegotiationStrategy;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;
import org.springframework.web.util.pattern.PathPattern;

/** The request mappings of all {@link AdminController} beans, kept apart from the application's own. Thread-safe. */
public final class AdminRoutes {

    /** Each mapping has one kind of reply, whatever the client says that it accepts. */
    static final ContentNegotiationManager ANY_TYPE =
            new ContentNegotiationManager(new FixedContentNegotiationStrategy(MediaType.ALL));

    private final AdminProperties properties;
    private final Mapping mapping = new Mapping();
    private final List<PathPattern> api;
    private final List<PathPattern> pages;

    AdminRoutes(AdminProperties properties, ApplicationContext context) {
        this.properties = properties;
        mapping.setContentNegotiationManager(ANY_TYPE);
        mapping.setApplicationContext(context);
        mapping.afterPropertiesSet();
        api = mappings(false).flatMap(AdminRoutes::patterns).toList();
        pages = mappings(true).flatMap(AdminRoutes::patterns).toList();
    }

    /** Each method and path of the API, such as {@code GET /jobexecutions/{id}}, without the base path. */
    public List<String> operations() {
        return mappings(false)
                .flatMap(info -> info.getMethodsCondition().getMethods().stream()
                        .flatMap(method -> info.getPatternValues().stream()
                                .filter(path -> !path.endsWith("/"))
                                .map(path -> method + " "
                                        + path.substring(properties.basePath().length()))))
                .sorted()
                .toList();
    }

    /** Whether the path is one of ours. Others below the base path stay the application's. */
    boolean covers(HttpServletRequest request) {
        return matches(api, request) || matches(pages, request);
    }

    boolean isPage(HttpServletRequest request) {
        return !matches(api, request);
    }

    /** @throws Exception if the path has no handler for this method or these parameters */
    HandlerMethod handlerOf(HttpServletRequest request) throws Exception {
        HandlerMethod handler = mapping.find(request);
        if (handler == null) {
            throw AdminException.notFound("There is nothing at this path");
        }
        return handler;
    }

    /** Fails if one of our paths would hide one of the application's. */
    void requireApartFrom(Stream<RequestMappingInfo> applications) {
        Set<String> ours = Stream.concat(api.stream(), pages.stream())
                .map(pattern -> shape(pattern.getPatternString()))
                .collect(Collectors.toSet());
        List<String> shared = applications
                .flatMap(info -> info.getPatternValues().stream())
                .filter(path -> ours.contains(shape(path)) || hides(path))
                .distinct()
                .sorted()
                .toList();
        if (!shared.isEmpty()) {
            throw new SetupException(
                    "The application and batch-admin-starter both serve " + shared + ".",
                    "Move the latter with batch.admin.base-path or batch.admin.dashboard-path.");
        }
    }

    private boolean hides(String path) {
        return Stream.concat(api.stream(), pages.stream())
                .anyMatch(pattern -> pattern.matches(PathContainer.parsePath(path.replace("%", "%25"))));
    }

    private static String shape(String path) {
        return path.replaceAll("\\{[^/]*}", "{}");
    }

    private Stream<RequestMappingInfo> mappings(boolean page) {
        return mapping.getHandlerMethods().entrySet().stream()
                .filter(entry -> isPage(entry.getValue().getBeanType()) == page)
                .map(entry -> entry.getKey());
    }

    private static boolean isPage(Class<?> controller) {
        return controller.getAnnotation(AdminController.class).page();
    }

    private static Stream<PathPattern> patterns(RequestMappingInfo info) {
        return Objects.requireNonNull(info.getPathPatternsCondition()).getPatterns().stream();
    }

    private static boolean matches(List<PathPattern> patterns, HttpServletRequest request) {
        PathContainer path = ServletRequestPathUtils.parse(request).pathWithinApplication();
        return patterns.stream().anyMatch(pattern -> pattern.matches(path));
    }

    private final class Mapping extends RequestMappingHandlerMapping {

        @Override
        protected boolean isHandler(Class<?> type) {
            return type.isAnnotationPresent(AdminController.class);
        }

        @Override
        protected @Nullable RequestMappingInfo getMappingForMethod(Method method, Class<?> type) {
            RequestMappingInfo info = super.getMappingForMethod(method, type);
            if (info == null) {
                return null;
            }
            Stream<String> paths = isPage(type)
                    ? info.getPatternValues().stream().map(path -> properties.dashboardPath() + path)
                    : info.getPatternValues().stream()
                            .map(path -> properties.basePath() + path)
                            .flatMap(path -> Stream.of(path, path + "/"));
            return info.mutate().paths(paths.toArray(String[]::new)).build();
        }

        @Nullable
        HandlerMethod find(HttpServletRequest request) throws Exception {
            ServletRequestPathUtils.parseAndCache(request);
            return getHandlerInternal(request);
        }
    }
}
