package io.clusterboost.admin;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.internal.find.JobHistory;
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
        return of(JobHistory.noSuchExecution(id));
    }

    public static AdminException noSuchJob(String name) {
        return new AdminException(HttpStatus.BAD_REQUEST, "NoSuchJobException", "There is no job '" + name + "'");
    }

    public static AdminException forbidden(String message) {
        return new AdminException(HttpStatus.FORBIDDEN, "JobSecurityException", message);
    }

    /** The reply that JBeret has for the case. */
    public static AdminException of(JobRefusedException refusal) {
        HttpStatus status = switch (refusal.reason()) {
            case NOT_RESTARTABLE, ALREADY_STARTED, WRONG_STATE, FILE_NOT_RETRIABLE -> HttpStatus.CONFLICT;
            case NO_SUCH_ROUTINE, NO_SUCH_INBOX, NO_SUCH_FILE -> HttpStatus.NOT_FOUND;
            case KEY_REUSED -> HttpStatus.UNPROCESSABLE_CONTENT;
            case NODE_FULL -> HttpStatus.TOO_MANY_REQUESTS;
            case SHUTTING_DOWN, HELD_ELSEWHERE -> HttpStatus.SERVICE_UNAVAILABLE;
            default -> HttpStatus.BAD_REQUEST;
        };
        String type = switch (refusal.reason()) {
            case NO_SUCH_JOB, NODE_FULL, SHUTTING_DOWN -> "JobStartException";
            case NO_SUCH_EXECUTION -> "NoSuchJobExecutionException";
            case JOB_NOT_HERE, NOT_RESTARTABLE -> "JobRestartException";
            case NO_SUCH_ROUTINE -> "NoSuchRoutineException";
            case NO_SUCH_INBOX -> "NoSuchInboxException";
            case NO_SUCH_FILE -> "NoSuchInboxFileException";
            case FILE_NOT_RETRIABLE -> "InboxFileStateException";
            case ALREADY_STARTED -> "JobInstanceAlreadyExistsException";
            case WRONG_STATE -> "RoutineStateException";
            case BAD_PARAMETERS -> "InvalidJobParametersException";
            case KEY_REUSED -> "IdempotencyKeyReusedException";
            case NOT_LATEST -> "JobExecutionNotMostRecentException";
            case COMPLETED -> "JobExecutionAlreadyCompleteException";
            case NOT_RUNNING -> "JobExecutionNotRunningException";
            case STILL_RUNNING -> "JobExecutionIsRunningException";
            case HELD_ELSEWHERE -> "JobExecutionAlreadyRunningException";
        };
        return new AdminException(status, type, String.valueOf(refusal.getMessage()));
    }

    public HttpStatus status() {
        return status;
    }

    public String type() {
        return type;
    }
}
