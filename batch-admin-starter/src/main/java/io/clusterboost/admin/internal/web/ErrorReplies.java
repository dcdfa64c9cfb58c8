package io.clusterboost.admin.internal.web;

import io.clusterboost.admin.AdminException;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.internal.parameters.Secrets;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.util.DisconnectedClientHelper;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** Turns any failure into JBeret's error body, with a 4xx status where the caller is at fault. */
record ErrorReplies(JsonMapper json, Secrets secrets, DatabaseCheck database, boolean withTrace) {

    private static final Log log = LogFactory.getLog(ErrorReplies.class);

    record Body(String type, String message, @Nullable String stackTrace) {}

    /** @param forPerson whether a browser will show the reply as a page, which then is the bare message */
    void send(Exception failure, boolean forPerson, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        if (DisconnectedClientHelper.isClientDisconnectedException(failure) && response.isCommitted()) {
            return;
        }
        AdminException refusal = refusal(failure);
        boolean ours = refusal.status().is5xxServerError()
                && !(failure instanceof AdminException || failure instanceof JobRefusedException);
        if (ours) {
            log.error(request.getMethod() + " " + request.getRequestURI() + " failed", failure);
        }
        if (response.isCommitted()) {
            // The container then cuts the connection, so that half a download does not pass for a whole one.
            throw new IOException("The reply was cut short");
        }
        response.resetBuffer();
        if (failure instanceof ErrorResponse standard) {
            standard.getHeaders().toSingleValueMap().forEach(response::setHeader);
        }
        response.setStatus(refusal.status().value());
        response.setHeader("Content-Disposition", "inline");
        if (forPerson) {
            response.setContentType("text/plain;charset=UTF-8");
            response.getOutputStream().write((refusal.getMessage() + ".").getBytes(StandardCharsets.UTF_8));
            return;
        }
        response.setContentType("application/json");
        String trace = withTrace ? secrets.mask(traceOf(ours ? failure : refusal), Map.of()) : null;
        response.getOutputStream()
                .write(json.writeValueAsBytes(new Body(refusal.type(), String.valueOf(refusal.getMessage()), trace)));
    }

    private AdminException refusal(Exception failure) {
        String type = failure.getClass().getSimpleName();
        if (failure instanceof AdminException refusal) {
            return refusal;
        }
        if (failure instanceof JobRefusedException refused) {
            return AdminException.of(refused);
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return AdminException.badRequest(
                    "'%s' is not a valid value for %s".formatted(mismatch.getValue(), mismatch.getName()));
        }
        if (failure instanceof HttpMessageNotReadableException) {
            return AdminException.badRequest(
                    failure.getCause() instanceof JacksonException bad
                            ? describe(bad)
                            : "The request needs a JSON body");
        }
        if (failure instanceof ErrorResponse standard) {
            return new AdminException(
                    HttpStatus.valueOf(standard.getStatusCode().value()),
                    type,
                    Objects.requireNonNullElse(standard.getBody().getDetail(), type));
        }
        if (isZooKeeperAway(failure)) {
            return new AdminException(HttpStatus.SERVICE_UNAVAILABLE, type, "ZooKeeper does not answer. Try again.");
        }
        return SqlErrors.isTransient(failure)
                ? new AdminException(HttpStatus.SERVICE_UNAVAILABLE, type, troubleWithDatabase() + " Try again.")
                : new AdminException(
                        HttpStatus.INTERNAL_SERVER_ERROR, type, "The request failed. The server's log has the cause.");
    }

    /** A pool fails in the same way whether the database is away or all connections are taken. */
    private String troubleWithDatabase() {
        return switch (database.state()) {
            case SILENT -> "The database does not answer.";
            case POOL_EXHAUSTED -> "The database answers, but this node's connection pool has no free connection.";
            case ANSWERS -> "The database or this node's connection pool was busy for a moment.";
        };
    }

    /** By name, as ZooKeeper's client is optional. */
    private static boolean isZooKeeperAway(Exception failure) {
        return NestedExceptionUtils.getMostSpecificCause(failure)
                .getClass()
                .getName()
                .matches("org\\.apache\\.(zookeeper|curator)\\..*(ConnectionLoss|SessionExpired|Timeout)Exception");
    }

    /** Jackson's own message quotes the body, which may hold a secret. */
    private static String describe(JacksonException bad) {
        if (bad.getCause() instanceof AdminException refusal) {
            return String.valueOf(refusal.getMessage());
        }
        String field = bad.getPath().stream()
                .map(step -> Objects.requireNonNullElse(step.getPropertyName(), Integer.toString(step.getIndex())))
                .collect(Collectors.joining("."));
        if (bad instanceof UnrecognizedPropertyException unknown) {
            return "The body has the unknown field '%s'. Known there: %s"
                    .formatted(field, unknown.getKnownPropertyIds());
        }
        if (bad instanceof DatabindException) {
            return field.isEmpty()
                    ? "The body must be one JSON object"
                    : "The body's field '%s' has the wrong kind of value".formatted(field);
        }
        TokenStreamLocation at = Objects.requireNonNullElse(bad.getLocation(), TokenStreamLocation.NA);
        return "The body is not valid JSON, or repeats a name, at line %d, column %d"
                .formatted(at.getLineNr(), at.getColumnNr());
    }

    private static String traceOf(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }
}
