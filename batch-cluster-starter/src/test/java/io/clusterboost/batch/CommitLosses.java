package io.clusterboost.batch;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Makes one chosen commit on a real database end as if its connection had broken. */
final class CommitLosses implements BeanPostProcessor {

    private final AtomicInteger commitsToGo = new AtomicInteger(-1);
    private volatile boolean takesEffect;

    void lose(int nthCommit, boolean afterItTookEffect) {
        takesEffect = afterItTookEffect;
        commitsToGo.set(nthCommit);
    }

    /** Whether the commit came; no later one is lost. */
    boolean disarm() {
        return commitsToGo.getAndSet(-1) <= 0;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (!(bean instanceof DataSource dataSource)) {
            return bean;
        }
        return new DelegatingDataSource(dataSource) {
            @Override
            public Connection getConnection() throws SQLException {
                return losing(super.getConnection());
            }
        };
    }

    private Connection losing(Connection connection) {
        ProxyFactory proxy = new ProxyFactory(connection);
        proxy.addAdvice((MethodInterceptor) call -> {
            if (!call.getMethod().getName().equals("commit") || commitsToGo.decrementAndGet() != 0) {
                return call.proceed();
            }
            if (takesEffect) {
                connection.commit();
            } else {
                connection.rollback();
            }
            throw new SQLException("The connection broke", "08006");
        });
        return (Connection) proxy.getProxy();
    }
}
