package io.clusterboost.admin.internal.web;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.AdminProperties;
import io.clusterboost.jobs.internal.parameters.Secrets;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.Ordered;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.http.converter.ByteArrayHttpMessageConverter;
import org.springframework.http.converter.ResourceHttpMessageConverter;
import org.springframework.http.converter.StringHttpMessageConverter;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.bind.support.ConfigurableWebBindingInitializer;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * The only way to an {@link AdminController}. Each request passes the access rules and the limits here, and none of the
 * application's interceptors, advice or JSON settings.
 */
final class AdminDispatcher implements HandlerMapping, Ordered {

    private static final Set<String> READING = Set.of("GET", "HEAD", "OPTIONS");

    private final AdminRoutes routes;
    private final AdminAccess access;
    private final AdminProperties properties;
    private final ErrorReplies errors;
    private final RequestMappingHandlerAdapter adapter = new RequestMappingHandlerAdapter();

    AdminDispatcher(
            AdminRoutes routes,
            AdminAccess access,
            AdminProperties properties,
            Secrets secrets,
            DatabaseCheck database) {
        this.routes = routes;
        this.access = access;
        this.properties = properties;
        JsonMapper json = JsonMapper.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .build();
        this.errors = new ErrorReplies(json, secrets, database, properties.includeStackTrace());
        adapter.setContentNegotiationManager(AdminRoutes.ANY_TYPE);
        adapter.setMessageConverters(List.of(
                new ByteArrayHttpMessageConverter(),
                new StringHttpMessageConverter(StandardCharsets.UTF_8),
                new ResourceHttpMessageConverter(),
                new JacksonJsonHttpMessageConverter(json)));
        ConfigurableWebBindingInitializer binding = new ConfigurableWebBindingInitializer();
        binding.setConversionService(DefaultConversionService.getSharedInstance());
        adapter.setWebBindingInitializer(binding);
        // The adapter would look for advice in the application's context.
        GenericApplicationContext empty = new GenericApplicationContext();
        empty.refresh();
        adapter.setApplicationContext(empty);
        adapter.afterPropertiesSet();
    }

    @Override
    public @Nullable HandlerExecutionChain getHandler(HttpServletRequest request) {
        return routes.covers(request) ? new HandlerExecutionChain((HttpRequestHandler) this::serve) : null;
    }

    /** Before the application's mappings, whose catch-all for a single-page front end would hide ours. */
    @Override
    public int getOrder() {
        return -50;
    }

    private void serve(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("X-Frame-Options", "DENY");
        response.setHeader("Cache-Control", "no-store");
        try {
            if (Browsers.isFromAnotherSite(request) && !(routes.isPage(request) && Browsers.isNavigation(request))) {
                throw AdminException.forbidden("A request from another site's page is not served");
            }
            if (access.admit(request, response)) {
                adapter.handle(withinLimits(request), response, permittedHandler(request));
            }
        } catch (Exception failure) {
            boolean wantsHtml = String.valueOf(request.getHeader("Accept")).startsWith("text/html");
            errors.send(failure, wantsHtml && routes.isPage(request), request, response);
        }
    }

    private HttpServletRequest withinLimits(HttpServletRequest request) throws IOException {
        if (!READING.contains(request.getMethod())) {
            access.requireOperator(request);
        }
        return CheckedRequest.of(request, properties.maxBodySize());
    }

    private HandlerMethod permittedHandler(HttpServletRequest request) throws Exception {
        HandlerMethod handler = routes.handlerOf(request);
        if (handler.hasMethodAnnotation(ChangingGet.class) && READING.contains(request.getMethod())) {
            access.requireOperator(request);
            if (Browsers.isBrowser(request)) {
                throw AdminException.forbidden("A browser has to use POST for this");
            }
            if (!request.getMethod().equals("GET")) {
                throw new HttpRequestMethodNotSupportedException(request.getMethod(), List.of("GET", "POST"));
            }
        }
        return handler;
    }
}
