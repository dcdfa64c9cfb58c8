package io.clusterboost.admin;

import org.springframework.http.HttpStatus;

/** A refusal, with the status and the type that its reply carries. The message must hold no secret. */
public final class AdminException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final HttpStatus status;
    private final String type;

    /** @param type the simple name of the exception that JBeret has for the case, or one in that style */
    public AdminException(HttpStatus status, String type, String message) {
        super(message);
        this.status = status;
        this.type = type;
    }

    public static AdminException badRequest(String message) {
        return new AdminException(HttpStatus.BAD_REQUEST, "BadRequestException", message);
    }

    public static AdminException notFound(String message) {
        return new AdminException(HttpStatus.NOT_FOUND, "NotFoundException", message);
    }

    public static AdminException noSuchExecution(long id) {
        return new AdminException(
                HttpStatus.BAD_REQUEST, "NoSuchJobExecutionException", "There is no job execution " + id);
    }

    public static AdminException noSuchJob(String name) {
        return new AdminException(HttpStatus.BAD_REQUEST, "NoSuchJobException", "There is no job '" + name + "'");
    }

    static AdminException forbidden(String message) {
        return new AdminException(HttpStatus.FORBIDDEN, "JobSecurityException", message);
    }

    static AdminException badParameters(String message) {
        return new AdminException(HttpStatus.BAD_REQUEST, "InvalidJobParametersException", message);
    }

    static AdminException cannotRestart(String message) {
        return new AdminException(HttpStatus.CONFLICT, "JobRestartException", message);
    }

    public HttpStatus status() {
        return status;
    }

    public String type() {
        return type;
    }
}
