package io.clusterboost.admin.internal.web;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.AdminProperties;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Who may read and who may operate: the holders of two roles, or without Spring Security any loopback client. */
public final class AdminAccess {

    private final AdminProperties properties;
    private final boolean secured;

    AdminAccess(AdminProperties properties, boolean secured) {
        this.properties = properties;
        this.secured = secured;
    }

    public boolean mayOperate(HttpServletRequest request) {
        return secured ? request.isUserInRole(properties.operatorRole()) : Loopback.isOriginOf(request);
    }

    /** Refuses all but readers. False if the reply has already been sent, to ask the caller to sign in. */
    boolean admit(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
        if (!secured) {
            if (!mayOperate(request)) {
                throw AdminException.forbidden("Without Spring Security, only a client on this machine is served,"
                        + " which names it as localhost or by a loopback address and comes through no proxy");
            }
            return true;
        }
        if (request.getUserPrincipal() == null && !request.authenticate(response)) {
            return false;
        }
        if (!request.isUserInRole(properties.readerRole()) && !mayOperate(request)) {
            throw AdminException.forbidden("Reading needs the role " + properties.readerRole());
        }
        return true;
    }

    void requireOperator(HttpServletRequest request) {
        if (!mayOperate(request)) {
            throw AdminException.forbidden("This needs the role " + properties.operatorRole());
        }
    }
}
