# Three csv2db nodes and PostgreSQL. Build the jar first, and set the three passwords and CLUSTER_SECRET.
services:
  postgresql:
    image: postgres:17
    environment:
      POSTGRES_DB: sampledb
      POSTGRES_USER: csv2db
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=localhost, --username=csv2db, --dbname=sampledb]
      interval: 2s
      retries: 30

  csv2db:
    build:
      context: ..
      dockerfile: deploy/Containerfile
      args:
        JAR: examples/csv2db/target/csv2db.jar
    deploy:
      replicas: 3
      resources:
        limits:
          memory: 1g
    depends_on:
      postgresql:
        condition: service_healthy
    environment:
      SPRING_PROFILES_ACTIVE: cluster
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgresql/sampledb
      SPRING_DATASOURCE_USERNAME: csv2db
      SPRING_DATASOURCE_PASSWORD: ${DATABASE_PASSWORD:?}
      CLUSTER_SECRET: ${CLUSTER_SECRET:?}
      CSV2DB_OPERATORPASSWORD: ${OPERATOR_PASSWORD:?}
      CSV2DB_READERPASSWORD: ${READER_PASSWORD:?}
    ports:
      - 127.0.0.1:8080-8082:8080
    read_only: true
    tmpfs:
      - /tmp
    stop_grace_period: 60s
    restart: unless-stopped

volumes:
  postgresql: {}
