package io.clusterboost.batch.internal.guard;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.OwnerStore;
import io.clusterboost.batch.internal.ownership.OwnershipLostException;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Objects;
import java.util.Optional;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.batch.core.repository.JobRepository;

/**
 * One write to the job repository on behalf of an owner. The outer advice attaches it to the invocation, and {@link
 * #INSIDE_TRANSACTION} runs it on each try, after the owner's row is locked: by then an earlier try whose reply was
 * lost has either committed or never will.
 */
abstract class FencedWrite {

    private static final String ATTRIBUTE = FencedWrite.class.getName();

    /** Comes last in the repository's advice chain. */
    static final MethodInterceptor INSIDE_TRANSACTION =
            invocation -> ((ProxyMethodInvocation) invocation).getUserAttribute(ATTRIBUTE) instanceof FencedWrite write
                    ? write.run(invocation)
                    : invocation.proceed();

    private final Claim claim;
    private final OwnerStore owners;
    private final RepositoryAccess access;
    private boolean triedBefore;

    FencedWrite(Claim claim, OwnerStore owners, RepositoryAccess access) {
        this.claim = claim;
        this.owners = owners;
        this.access = access;
    }

    /**
     * Does the write.
     *
     * @param bare the repository without its advice, which works in the current transaction
     * @param again whether an earlier try may have taken effect
     */
    abstract @Nullable Object write(MethodInvocation invocation, JobRepository bare, boolean again) throws Throwable;

    final void attachTo(ProxyMethodInvocation invocation) {
        invocation.setUserAttribute(ATTRIBUTE, this);
    }

    private @Nullable Object run(MethodInvocation invocation) {
        boolean again = triedBefore;
        triedBefore = true;
        return access.covered(() -> {
                    if (!owners.fence(claim)) {
                        throw new OwnershipLostException(claim.jobName());
                    }
                    try {
                        JobRepository bare = (JobRepository) Objects.requireNonNull(invocation.getThis());
                        return Optional.ofNullable(write(invocation, bare, again));
                    } catch (RuntimeException | Error unchecked) {
                        throw unchecked;
                    } catch (Throwable checked) {
                        throw new UndeclaredThrowableException(checked);
                    }
                })
                .orElse(null);
    }
}
