-- What cluster-load 0.1.0 left when its node was killed during a CSV load, a table copy and an export.
CREATE TABLE public.batch_job_execution (
    job_execution_id bigint NOT NULL,
    version bigint,
    job_instance_id bigint NOT NULL,
    create_time timestamp without time zone NOT NULL,
    start_time timestamp without time zone,
    end_time timestamp without time zone,
    status character varying(10),
    exit_code character varying(2500),
    exit_message character varying(2500),
    last_updated timestamp without time zone
);
CREATE TABLE public.batch_job_execution_context (
    job_execution_id bigint NOT NULL,
    short_context character varying(2500) NOT NULL,
    serialized_context text
);
CREATE TABLE public.batch_job_execution_params (
    job_execution_id bigint NOT NULL,
    parameter_name character varying(100) NOT NULL,
    parameter_type character varying(100) NOT NULL,
    parameter_value character varying(2500),
    identifying character(1) NOT NULL
);
CREATE SEQUENCE public.batch_job_execution_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.batch_job_instance (
    job_instance_id bigint NOT NULL,
    version bigint,
    job_name character varying(100) NOT NULL,
    job_key character varying(32) NOT NULL
);
CREATE SEQUENCE public.batch_job_instance_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.batch_step_execution (
    step_execution_id bigint NOT NULL,
    version bigint NOT NULL,
    step_name character varying(100) NOT NULL,
    job_execution_id bigint NOT NULL,
    create_time timestamp without time zone NOT NULL,
    start_time timestamp without time zone,
    end_time timestamp without time zone,
    status character varying(10),
    commit_count bigint,
    read_count bigint,
    filter_count bigint,
    write_count bigint,
    read_skip_count bigint,
    write_skip_count bigint,
    process_skip_count bigint,
    rollback_count bigint,
    exit_code character varying(2500),
    exit_message character varying(2500),
    last_updated timestamp without time zone
);
CREATE TABLE public.batch_step_execution_context (
    step_execution_id bigint NOT NULL,
    short_context character varying(2500) NOT NULL,
    serialized_context text
);
CREATE SEQUENCE public.batch_step_execution_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.cb_job_owner (
    owner_key character varying(200) NOT NULL,
    application character varying(200) NOT NULL,
    job_name character varying(200) NOT NULL,
    job_instance_id bigint,
    job_execution_id bigint,
    first_execution_id bigint,
    node_id character varying(64),
    node_name character varying(200) NOT NULL,
    token character varying(36) NOT NULL,
    intent character varying(10) NOT NULL,
    deaths integer NOT NULL,
    nested integer,
    started_at bigint NOT NULL,
    silent_since bigint,
    revision bigint NOT NULL,
    session_id bigint NOT NULL
);
CREATE TABLE public.cb_leader (
    election character varying(200) NOT NULL,
    term bigint NOT NULL,
    holder character varying(200),
    expires_at bigint NOT NULL,
    revision bigint NOT NULL,
    paused_until bigint NOT NULL
);
CREATE TABLE public.cb_leader_node (
    election character varying(200) NOT NULL,
    node_id character varying(200) NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE public.cb_leader_task (
    election character varying(200) NOT NULL,
    task character varying(200) NOT NULL,
    version bigint NOT NULL,
    state text NOT NULL
);
CREATE TABLE public.cb_node (
    node_id character varying(36) NOT NULL,
    cluster_name character varying(200) NOT NULL,
    node_name character varying(200) NOT NULL,
    address character varying(100),
    port integer NOT NULL,
    certificate character varying(2000) NOT NULL,
    started_at bigint NOT NULL,
    heartbeat_at bigint NOT NULL,
    lease_millis bigint NOT NULL,
    dead integer NOT NULL
);
CREATE TABLE public.cb_partition (
    run_id character varying(36) NOT NULL,
    partition_no integer NOT NULL,
    parent_no integer NOT NULL,
    state character varying(10) NOT NULL,
    epoch bigint NOT NULL,
    token bigint NOT NULL,
    revision bigint NOT NULL,
    session_id bigint NOT NULL,
    owner_crew character varying(36),
    owner_worker integer NOT NULL,
    owner_node character varying(200),
    deaths integer NOT NULL,
    suspect_until bigint NOT NULL,
    range_after text,
    range_through text,
    read_count bigint NOT NULL,
    write_count bigint NOT NULL,
    commit_count bigint NOT NULL,
    progress bigint NOT NULL,
    read_nanos bigint NOT NULL,
    process_nanos bigint NOT NULL,
    write_nanos bigint NOT NULL,
    commit_nanos bigint NOT NULL,
    read_rejects bigint NOT NULL,
    process_rejects bigint NOT NULL,
    write_rejects bigint NOT NULL,
    totals text,
    node_counts text,
    page_log text,
    stream_state text,
    next_chunk_rows bigint NOT NULL
);
CREATE TABLE public.cb_piece (
    run_id character varying(36) NOT NULL,
    partition_no integer NOT NULL,
    first_row bigint NOT NULL,
    piece_no integer NOT NULL,
    content bytea NOT NULL
);
ALTER TABLE ONLY public.cb_piece ALTER COLUMN content SET STORAGE EXTERNAL;
CREATE TABLE public.cb_reject (
    run_id character varying(36) NOT NULL,
    partition_no integer NOT NULL,
    reject_no bigint NOT NULL,
    member_no integer NOT NULL,
    stage character varying(10) NOT NULL,
    place text NOT NULL,
    reason text,
    row_data text,
    rejected_at bigint NOT NULL
);
CREATE TABLE public.cb_schedule (
    schedule_id character varying(36) NOT NULL,
    application character varying(200) NOT NULL,
    job_name character varying(200) NOT NULL,
    config text NOT NULL,
    time_zone character varying(100) NOT NULL,
    status character varying(10) NOT NULL,
    created_at bigint NOT NULL,
    ended_at bigint,
    execution_ids character varying(2100),
    fire_at bigint,
    fire_node character varying(200),
    fire_outcome character varying(10),
    fire_execution_id bigint,
    fire_error text
);
CREATE TABLE public.cb_schema (
    module_name character varying(100) NOT NULL,
    format_version integer NOT NULL
);
CREATE TABLE public.cb_step_run (
    run_id character varying(36) NOT NULL,
    job_name character varying(200) NOT NULL,
    step_name character varying(200) NOT NULL,
    epoch bigint NOT NULL,
    revision bigint NOT NULL,
    session_id bigint NOT NULL,
    plan_size bigint,
    plan_settings text,
    limits text
);
CREATE TABLE public.orders (
    id integer,
    label text,
    amount numeric(8,2),
    due date
);
CREATE TABLE public.sale (
    region character varying(10) NOT NULL,
    sold timestamp without time zone NOT NULL,
    n integer NOT NULL,
    amount numeric(8,2),
    weight real,
    paid boolean
);
CREATE TABLE public.sale_copy (
    region character varying(10),
    sold timestamp without time zone,
    n integer,
    amount numeric(8,2),
    weight real,
    paid boolean,
    CONSTRAINT sale_copy_n_check CHECK ((n <> ALL (ARRAY[3, 38])))
);
INSERT INTO public.batch_job_execution VALUES
	(1, 1, 1, '2027-01-04 08:25:50.618558', '2027-01-04 08:25:50.682961', NULL, 'STARTED', 'UNKNOWN', '', '2027-01-04 08:25:50.686147'),
	(2, 1, 2, '2027-01-04 08:25:50.74086', '2027-01-04 08:25:50.74834', NULL, 'STARTED', 'UNKNOWN', '', '2027-01-04 08:25:50.752618'),
	(3, 1, 3, '2027-01-04 08:25:50.779397', '2027-01-04 08:25:50.786355', NULL, 'STARTED', 'UNKNOWN', '', '2027-01-04 08:25:50.79164');
INSERT INTO public.batch_job_execution_context VALUES
	(3, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAAAx3CAAAABAAAAABdAANYmF0Y2gudmVyc2lvbnQABTYuMS4xeA==', NULL),
	(2, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAAAx3CAAAABAAAAABdAANYmF0Y2gudmVyc2lvbnQABTYuMS4xeA==', NULL),
	(1, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAAAx3CAAAABAAAAABdAANYmF0Y2gudmVyc2lvbnQABTYuMS4xeA==', NULL);
INSERT INTO public.batch_job_execution_params VALUES
	(1, 'file', 'java.lang.String', 'target/stored-sample/orders.csv', 'N'),
	(1, 'rejectLimit', 'java.lang.String', '5', 'N'),
	(1, 'clusterboost.start', 'java.lang.String', '3e007656-8431-4c34-b52a-21a0ab1bf8f6', 'Y'),
	(1, 'table', 'java.lang.String', 'orders', 'N'),
	(2, 'rejectLimit', 'java.lang.String', '5', 'N'),
	(2, 'from', 'java.lang.String', 'sale', 'N'),
	(2, 'to', 'java.lang.String', 'sale_copy', 'N'),
	(2, 'clusterboost.start', 'java.lang.String', '694a83bb-3123-43fd-b28d-f310d95d3153', 'Y'),
	(3, 'file', 'java.lang.String', 'target/stored-sample/sale.csv', 'N'),
	(3, 'from', 'java.lang.String', 'sale', 'N'),
	(3, 'clusterboost.start', 'java.lang.String', '364190b5-7ec2-48e6-9198-1f00c95645c5', 'Y');
INSERT INTO public.batch_job_instance VALUES
	(1, 0, 'csv', '34f1e09bc6ae1d829da0e949a8bb6b42'),
	(2, 0, 'copy', '7613f499b9ea106d0110225fc12f2339'),
	(3, 0, 'export', '7d2bdf4f6577ab2080a58aec0e2c96cd');
INSERT INTO public.batch_step_execution VALUES
	(1, 6, 'loadFile', 1, '2027-01-04 08:25:50.710161', '2027-01-04 08:25:50.715698', NULL, 'STARTED', 1, 3, 0, 3, 1, 0, 0, 0, 'EXECUTING', '', '2027-01-04 08:25:52.971332'),
	(3, 6, 'exportTable', 3, '2027-01-04 08:25:50.810944', '2027-01-04 08:25:50.821456', NULL, 'STARTED', 2, 8, 0, 8, 0, 0, 0, 0, 'EXECUTING', '', '2027-01-04 08:25:52.981763'),
	(2, 6, 'copyTable', 2, '2027-01-04 08:25:50.757106', '2027-01-04 08:25:50.758176', NULL, 'STARTED', 2, 8, 0, 7, 0, 1, 0, 0, 'EXECUTING', '', '2027-01-04 08:25:52.984211');
INSERT INTO public.batch_step_execution_context VALUES
	(1, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAABh3CAAAACAAAAAQdAAUY2x1c3RlcmJvb3N0LnBsYW5uZWRzcgAOamF2YS5sYW5nLkxvbmc7i+SQzI8j3wIAAUoABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAAAAAAF0ABJjbHVzdGVyYm9vc3QucGFnZXNzcQB+AAA/QAAAAAAABncIAAAACAAAAAV0AAVjb3VudHEAfgAFdAAJaGlzdG9ncmFtc3IAE2phdmEudXRpbC5BcnJheUxpc3R4gdIdmcdhnQMAAUkABHNpemV4cAAAAAF3BAAAAAFzcQB+AAoAAAACdwQAAAACc3EAfgADAAAAAAAAPW5xAH4ABXh4dAAGbWljcm9zc3EAfgADAAAAAAAAPch0AAVmaXJzdHNxAH4ACgAAAAF3BAAAAAFzcQB+AAoAAAADdwQAAAADcQB+AAVzcQB+AAMAAAAAAAAABHNxAH4AAwAAAAAAAD3IeHh0AAdzbG93ZXN0c3EAfgAKAAAAAXcEAAAAAXNxAH4ACgAAAAN3BAAAAANxAH4ABXEAfgATc3EAfgADAAAAAAAAPch4eHh0ABVjbHVzdGVyYm9vc3QucHJvZ3Jlc3NzcgAQamF2YS5sYW5nLkRvdWJsZYCzwkopa/sEAgABRAAFdmFsdWV4cQB+AAQ/uZmZmZmZmnQAEmNsdXN0ZXJib29zdC5zcGFuc3QANTEgMCBub2RlMSAxNzk5MDUxMTUwOTc5IDE3OTkwNTExNTI5NzAgNCBGSVJTVCBSVU5OSU5HdAASY2x1c3RlcmJvb3N0Lm5vZGVzc3IAEWphdmEudXRpbC5UcmVlTWFwDMH2Pi0lauYDAAFMAApjb21wYXJhdG9ydAAWTGphdmEvdXRpbC9Db21wYXJhdG9yO3hwcHcEAAAAAXQABW5vZGUxcQB+ABN4dAARY2x1c3RlcmJvb3N0LnRpbWVzcgAXamF2YS51dGlsLkxpbmtlZEhhc2hNYXA0wE5cEGzA+wIAAVoAC2FjY2Vzc09yZGVyeHEAfgAAP0AAAAAAAAx3CAAAABAAAAAEdAAEcmVhZHNxAH4AAwAAAAAAAAAUdAAHcHJvY2Vzc3NxAH4AAwAAAAAAAAACdAAFd3JpdGVzcQB+AAMAAAAAAAAADHQABmNvbW1pdHNxAH4AAwAAAAAAAAAAeAB0ABNjbHVzdGVyYm9vc3QuZmVuY2Vkc3IAEWphdmEubGFuZy5Cb29sZWFuzSBygNWc+u4CAAFaAAV2YWx1ZXhwAXQAFGNsdXN0ZXJib29zdC5zYW1wbGVzdABfMTc5OTA1MTE1MDkxNiAwCjE3OTkwNTExNTEzNDAgNAoxNzk5MDUxMTUxNzQ5IDQKMTc5OTA1MTE1MjE1NiA0CjE3OTkwNTExNTI1NjMgNAoxNzk5MDUxMTUyOTcwIDR0ABdjbHVzdGVyYm9vc3QucGFydGl0aW9uc3NxAH4AJD9AAAAAAAAMdwgAAAAQAAAAAXQAATFxAH4AE3gAdAATY2x1c3RlcmJvb3N0LmxpbWl0c3QAE3JhdGU9Mi4wJnBhcnRpdGlvbnN0ABljbHVzdGVyYm9vc3Quc3BhbnNMZWZ0T3V0cQB+AC10ABBjbHVzdGVyYm9vc3QucnVudAAkNzA0YTNmNWUtNjNmMC00MDE2LTllM2ItMGQ0ZDE5ODVhNGI0dAAWY2x1c3RlcmJvb3N0LnRha2VvdmVyc3EAfgAtdAANYmF0Y2gudmVyc2lvbnQABTYuMS4xdAAUY2x1c3RlcmJvb3N0LnJlamVjdHNxAH4ABXQAE2NsdXN0ZXJib29zdC50b3RhbHNzcQB+ACQ/QAAAAAAAAHcIAAAAEAAAAAB4AHg=', NULL),
	(3, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAABh3CAAAACAAAAAQdAAUY2x1c3RlcmJvb3N0LnBsYW5uZWRzcgAOamF2YS5sYW5nLkxvbmc7i+SQzI8j3wIAAUoABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAAAAAAN0ABJjbHVzdGVyYm9vc3QucGFnZXNzcQB+AAA/QAAAAAAABncIAAAACAAAAAV0AAVjb3VudHNxAH4AAwAAAAAAAAACdAAJaGlzdG9ncmFtc3IAE2phdmEudXRpbC5BcnJheUxpc3R4gdIdmcdhnQMAAUkABHNpemV4cAAAAAJ3BAAAAAJzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAAA1NzcQB+AAMAAAAAAAAAAXhzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAACexxAH4AD3h4dAAGbWljcm9zc3EAfgADAAAAAAAADel0AAVmaXJzdHNxAH4ACwAAAAJ3BAAAAAJzcQB+AAsAAAADdwQAAAADcQB+AA9zcQB+AAMAAAAAAAAABHNxAH4AAwAAAAAAAAqKeHNxAH4ACwAAAAN3BAAAAANxAH4ACXEAfgAXc3EAfgADAAAAAAAAA194eHQAB3Nsb3dlc3RzcQB+AAsAAAACdwQAAAACc3EAfgALAAAAA3cEAAAAA3EAfgAPcQB+ABdzcQB+AAMAAAAAAAAKinhzcQB+AAsAAAADdwQAAAADcQB+AAlxAH4AF3NxAH4AAwAAAAAAAANfeHh4dAAVY2x1c3RlcmJvb3N0LnByb2dyZXNzc3IAEGphdmEubGFuZy5Eb3VibGWAs8JKKWv7BAIAAUQABXZhbHVleHEAfgAEP8mZmZmZmZp0ABJjbHVzdGVyYm9vc3Quc3BhbnN0ADUxIDAgbm9kZTEgMTc5OTA1MTE1MDk0NiAxNzk5MDUxMTUyOTgxIDggRklSU1QgUlVOTklOR3QAEmNsdXN0ZXJib29zdC5ub2Rlc3NyABFqYXZhLnV0aWwuVHJlZU1hcAzB9j4tJWrmAwABTAAKY29tcGFyYXRvcnQAFkxqYXZhL3V0aWwvQ29tcGFyYXRvcjt4cHB3BAAAAAF0AAVub2RlMXNxAH4AAwAAAAAAAAAIeHQAEWNsdXN0ZXJib29zdC50aW1lc3IAF2phdmEudXRpbC5MaW5rZWRIYXNoTWFwNMBOXBBswPsCAAFaAAthY2Nlc3NPcmRlcnhxAH4AAD9AAAAAAAAMdwgAAAAQAAAABHQABHJlYWRxAH4AK3QAB3Byb2Nlc3NzcQB+AAMAAAAAAAAAAHQABXdyaXRlcQB+AAV0AAZjb21taXRzcQB+AAMAAAAAAAAABngAdAATY2x1c3RlcmJvb3N0LmZlbmNlZHNyABFqYXZhLmxhbmcuQm9vbGVhbs0gcoDVnPruAgABWgAFdmFsdWV4cAF0ABRjbHVzdGVyYm9vc3Quc2FtcGxlc3QAXzE3OTkwNTExNTA4ODMgMAoxNzk5MDUxMTUxMzUyIDQKMTc5OTA1MTE1MTc2MyA0CjE3OTkwNTExNTIxNjkgNAoxNzk5MDUxMTUyNTc1IDQKMTc5OTA1MTE1Mjk4MSA4dAAXY2x1c3RlcmJvb3N0LnBhcnRpdGlvbnNzcQB+AC0/QAAAAAAADHcIAAAAEAAAAAJ0AAExcQB+ACt0AAEycQB+ADF4AHQAE2NsdXN0ZXJib29zdC5saW1pdHN0ABNyYXRlPTIuMCZwYXJ0aXRpb25zdAAZY2x1c3RlcmJvb3N0LnNwYW5zTGVmdE91dHEAfgAxdAAQY2x1c3RlcmJvb3N0LnJ1bnQAJDkyZTJlOGJhLTBiMTItNDliOC1iOTkwLWZmNzYyZWNhZTUyNHQAFmNsdXN0ZXJib29zdC50YWtlb3ZlcnNxAH4AMXQADWJhdGNoLnZlcnNpb250AAU2LjEuMXQAFGNsdXN0ZXJib29zdC5yZWplY3RzcQB+ADF0ABNjbHVzdGVyYm9vc3QudG90YWxzc3EAfgAtP0AAAAAAAAB3CAAAABAAAAAAeAB4', NULL),
	(2, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAABh3CAAAACAAAAAQdAAUY2x1c3RlcmJvb3N0LnBsYW5uZWRzcgAOamF2YS5sYW5nLkxvbmc7i+SQzI8j3wIAAUoABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAAAAAAJ0ABJjbHVzdGVyYm9vc3QucGFnZXNzcQB+AAA/QAAAAAAABncIAAAACAAAAAV0AAVjb3VudHEAfgAFdAAJaGlzdG9ncmFtc3IAE2phdmEudXRpbC5BcnJheUxpc3R4gdIdmcdhnQMAAUkABHNpemV4cAAAAAJ3BAAAAAJzcQB+AAoAAAACdwQAAAACc3EAfgADAAAAAAAAA/1zcQB+AAMAAAAAAAAAAXhzcQB+AAoAAAACdwQAAAACc3EAfgADAAAAAAAACexxAH4ADnh4dAAGbWljcm9zc3EAfgADAAAAAAAADjZ0AAVmaXJzdHNxAH4ACgAAAAJ3BAAAAAJzcQB+AAoAAAADdwQAAAADcQB+AA5zcQB+AAMAAAAAAAAABHNxAH4AAwAAAAAAAAp+eHNxAH4ACgAAAAN3BAAAAANxAH4ABXEAfgAWc3EAfgADAAAAAAAAA7h4eHQAB3Nsb3dlc3RzcQB+AAoAAAACdwQAAAACc3EAfgAKAAAAA3cEAAAAA3EAfgAOcQB+ABZzcQB+AAMAAAAAAAAKfnhzcQB+AAoAAAADdwQAAAADcQB+AAVxAH4AFnNxAH4AAwAAAAAAAAO4eHh4dAAVY2x1c3RlcmJvb3N0LnByb2dyZXNzc3IAEGphdmEubGFuZy5Eb3VibGWAs8JKKWv7BAIAAUQABXZhbHVleHEAfgAEP8mZmZmZmZp0ABJjbHVzdGVyYm9vc3Quc3BhbnN0ADUxIDAgbm9kZTEgMTc5OTA1MTE1MDk0NSAxNzk5MDUxMTUyOTgzIDggRklSU1QgUlVOTklOR3QAEmNsdXN0ZXJib29zdC5ub2Rlc3NyABFqYXZhLnV0aWwuVHJlZU1hcAzB9j4tJWrmAwABTAAKY29tcGFyYXRvcnQAFkxqYXZhL3V0aWwvQ29tcGFyYXRvcjt4cHB3BAAAAAF0AAVub2RlMXNxAH4AAwAAAAAAAAAIeHQAEWNsdXN0ZXJib29zdC50aW1lc3IAF2phdmEudXRpbC5MaW5rZWRIYXNoTWFwNMBOXBBswPsCAAFaAAthY2Nlc3NPcmRlcnhxAH4AAD9AAAAAAAAMdwgAAAAQAAAABHQABHJlYWRzcQB+AAMAAAAAAAAABXQAB3Byb2Nlc3NzcQB+AAMAAAAAAAAAAHQABXdyaXRlc3EAfgADAAAAAAAAADF0AAZjb21taXRzcQB+AAMAAAAAAAAAB3gAdAATY2x1c3RlcmJvb3N0LmZlbmNlZHNyABFqYXZhLmxhbmcuQm9vbGVhbs0gcoDVnPruAgABWgAFdmFsdWV4cAF0ABRjbHVzdGVyYm9vc3Quc2FtcGxlc3QAXzE3OTkwNTExNTA4ODIgMAoxNzk5MDUxMTUxMzUzIDQKMTc5OTA1MTE1MTc2OCA0CjE3OTkwNTExNTIxNzMgNAoxNzk5MDUxMTUyNTc4IDQKMTc5OTA1MTE1Mjk4MyA4dAAXY2x1c3RlcmJvb3N0LnBhcnRpdGlvbnNzcQB+ACw/QAAAAAAADHcIAAAAEAAAAAJ0AAExcQB+ACp0AAEycQB+ADF4AHQAE2NsdXN0ZXJib29zdC5saW1pdHN0ABNyYXRlPTIuMCZwYXJ0aXRpb25zdAAZY2x1c3RlcmJvb3N0LnNwYW5zTGVmdE91dHEAfgAxdAAQY2x1c3RlcmJvb3N0LnJ1bnQAJGU2YmU1MjEyLTI2M2EtNDQ5Zi1iZGEwLTZmZDI2OTY5MzVmZHQAFmNsdXN0ZXJib29zdC50YWtlb3ZlcnNxAH4AMXQADWJhdGNoLnZlcnNpb250AAU2LjEuMXQAFGNsdXN0ZXJib29zdC5yZWplY3RzcQB+AA50ABNjbHVzdGVyYm9vc3QudG90YWxzc3EAfgAsP0AAAAAAAAB3CAAAABAAAAAAeAB4', NULL);
INSERT INTO public.cb_job_owner VALUES
	('csv:34f1e09bc6ae1d829da0e949a8bb6b42', 'cluster-load', 'csv', 1, 1, 1, '2d954f00-3144-4150-b1c4-7b3b1a84de35', 'node1', '585f6d92-ea39-4ad3-b21d-0b4386b6df15', 'RUN', 0, 0, 1799051150629, 1798851150629, 17, 0),
	('export:7d2bdf4f6577ab2080a58aec0e2c96cd', 'cluster-load', 'export', 3, 3, 3, '2d954f00-3144-4150-b1c4-7b3b1a84de35', 'node1', 'a84d6df3-89b2-4322-97bd-47d0f1d3100d', 'RUN', 0, 0, 1799051150783, 1798851150783, 17, 0),
	('copy:7613f499b9ea106d0110225fc12f2339', 'cluster-load', 'copy', 2, 2, 2, '2d954f00-3144-4150-b1c4-7b3b1a84de35', 'node1', '120301f9-fc01-4c28-b71b-224af28d2def', 'RUN', 0, 0, 1799051150746, 1798851150746, 17, 0);
INSERT INTO public.cb_leader VALUES
	('cluster-load', 1799051149581, 'node1#2ce6a941', 1799051155609, 0, 0);
INSERT INTO public.cb_leader_node VALUES
	('cluster-load', 'node1#2ce6a941', 1799051157859);
INSERT INTO public.cb_node VALUES
	('2d954f00-3144-4150-b1c4-7b3b1a84de35', 'cluster-load', 'node1', '127.0.0.1', 47500, 'MIIBRjCB7gIBATAKBggqhkjOPQQDAjAvMS0wKwYDVQQDEyQyNjg4NTE5Zi1mYjI1LTQ1NmItOTJmOC1hYTMwNDIyN2I4MTMwIBcNNzAwMTAxMDAwMDAwWhgPOTk5OTEyMzEyMzU5NTlaMC8xLTArBgNVBAMTJDI2ODg1MTlmLWZiMjUtNDU2Yi05MmY4LWFhMzA0MjI3YjgxMzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBVOVhn69ygh0jSUIO+eTEsSJiM8bGbqN4TJ+tNzVvFu7tV3XR65gWOFezuqaNTdMnvJsB3Fm5wkNbptq/sHe4wwCgYIKoZIzj0EAwIDRwAwRAIgYr6Jl1j5Kx/bqSaO/vPtsyHO7CLwj6Cw8PKhbRnZaqcCIEjESlOauGTX3r6PidA4NEe1AvgKtePPzNSvq+PkCi82', 1798851149011, 1798851152952, 3000, 0);
INSERT INTO public.cb_partition VALUES
	('e6be5212-263a-449f-bda0-6fd2696935fd', 2, 1, 'RUNNING', 2, 1, 2, 0, '054453e7-fa73-4780-b741-9f0781470de8', 3, 'node1', 0, 0, 'south,2024-03-26T03%3A30,26,', NULL, 4, 4, 1, 4, 0, 0, 0, 0, 0, 0, 0, '', 'node1=4', '1,3011,1,1,1,4,3011,1,4,3011,44,1', NULL, 4),
	('704a3f5e-63f0-4016-9e3b-0d4d1985a4b4', 2, 1, 'RUNNING', 1, 1, 2, 0, '3d3a2d5d-e167-4a8b-b376-22464e60ce78', 1, 'node1', 0, 0, '27', NULL, 4, 4, 1, 4, 0, 0, 0, 0, 0, 0, 0, '', 'node1=4', '1,655,1,1,1,4,655,1,4,655,36,1', NULL, 4),
	('92e2e8ba-0b12-49b8-b990-ff762ecae524', 1, 0, 'RUNNING', 3, 2, 4, 0, '76794e27-a1ca-4a09-94b5-93b50dbaa4a5', 1, 'node1', 0, 0, 'north,2024-03-25T14%3A00,8,', 'south,2024-03-26T00%3A30,22,', 8, 8, 2, 8, 8499240, 38960, 3285840, 6805010, 0, 0, 0, '', 'node1=8', '2,3561,2,2,1,4,2698,2,4,863,1,4,2698,2,4,863,37,1,43,1', NULL, 4),
	('e6be5212-263a-449f-bda0-6fd2696935fd', 1, 0, 'RUNNING', 2, 2, 5, 0, '054453e7-fa73-4780-b741-9f0781470de8', 1, 'node1', 0, 0, 'north,2024-03-25T14%3A00,8,', 'south,2024-03-26T00%3A30,22,', 8, 7, 2, 8, 5623950, 31530, 49829290, 7787330, 0, 0, 1, '', 'node1=8', '2,3638,2,2,1,4,2686,2,4,952,1,4,2686,2,4,952,38,1,43,1', NULL, 4),
	('704a3f5e-63f0-4016-9e3b-0d4d1985a4b4', 1, 0, 'RUNNING', 1, 2, 5, 0, '3d3a2d5d-e167-4a8b-b376-22464e60ce78', 2, 'node1', 0, 0, '9', '23', 8, 7, 2, 8, 20923300, 2301020, 12913910, 3363860, 1, 0, 0, '', 'node1=8', '2,16739,2,2,1,4,15816,2,4,923,1,4,15816,2,4,923,37,1,53,1', NULL, 4),
	('92e2e8ba-0b12-49b8-b990-ff762ecae524', 2, 1, 'RUNNING', 3, 1, 2, 0, '76794e27-a1ca-4a09-94b5-93b50dbaa4a5', 3, 'node1', 0, 0, 'south,2024-03-26T03%3A30,26,', NULL, 4, 4, 1, 4, 0, 0, 0, 0, 0, 0, 0, '', 'node1=4', '1,1901,1,1,1,4,1901,1,4,1901,41,1', NULL, 4);
INSERT INTO public.cb_piece VALUES
	('92e2e8ba-0b12-49b8-b990-ff762ecae524', 1, 0, 0, '\x6e6f7274682c323032342d30332d32355430383a30302c312c312e35302c302e312c66616c73650a6e6f7274682c323032342d30332d32355430393a33302c322c332e30302c302e322c66616c73650a6e6f7274682c323032342d30332d32355430393a33302c332c342e35302c302e332c747275650a6e6f7274682c323032342d30332d32355431313a30302c342c362e30302c302e342c66616c73650a'),
	('92e2e8ba-0b12-49b8-b990-ff762ecae524', 1, 4, 0, '\x6e6f7274682c323032342d30332d32355431313a30302c352c372e35302c302e352c66616c73650a6e6f7274682c323032342d30332d32355431323a33302c362c392e30302c302e362c747275650a6e6f7274682c323032342d30332d32355431323a33302c372c31302e35302c302e372c66616c73650a6e6f7274682c323032342d30332d32355431343a30302c382c31322e30302c302e382c66616c73650a'),
	('92e2e8ba-0b12-49b8-b990-ff762ecae524', 2, 0, 0, '\x736f7574682c323032342d30332d32365430303a33302c32332c33342e35302c322e332c66616c73650a736f7574682c323032342d30332d32365430323a30302c32342c33362e30302c322e342c747275650a736f7574682c323032342d30332d32365430323a30302c32352c33372e35302c322e352c66616c73650a736f7574682c323032342d30332d32365430333a33302c32362c33392e30302c322e362c66616c73650a');
INSERT INTO public.cb_reject VALUES
	('704a3f5e-63f0-4016-9e3b-0d4d1985a4b4', 1, 1, 0, 'READ', 'orders.csv, line 4', 'column Amount: ''many'' is not a number', 'Id=3&Label=row%3B+3&Amount=many&Due=25.03.2024', 1799051151008),
	('e6be5212-263a-449f-bda0-6fd2696935fd', 1, 1, 0, 'WRITE', 'sale, row region = ''north'', sold = 2024-03-25T09:30, n = 3', 'column n: ''3'' refused: new row for relation "sale_copy" violates check constraint "sale_copy_n_check"', 'region=north&sold=2024-03-25T09%3A30&n=3&amount=4.50&weight=0.3&paid=true', 1799051151015);
INSERT INTO public.cb_schema VALUES
	('cluster-boost-ignite', 1),
	('batch-cluster', 1),
	('batch-schedules', 1),
	('leader-scheduler', 1),
	('batch-steps', 1);
INSERT INTO public.cb_step_run VALUES
	('e6be5212-263a-449f-bda0-6fd2696935fd', 'copy', 'copyTable', 2, 1, 0, 40, 'region%2C+sold%2C+n+as+String%2C+LocalDateTime%2C+Integer,702124461,', NULL),
	('92e2e8ba-0b12-49b8-b990-ff762ecae524', 'export', 'exportTable', 3, 1, 0, 40, 'region%2C+sold%2C+n+as+String%2C+LocalDateTime%2C+Integer,702124461,', NULL),
	('704a3f5e-63f0-4016-9e3b-0d4d1985a4b4', 'csv', 'loadFile', 1, 1, 0, 40, 'orders.csv,1192,UTF-8,true,41,,,0,%3B,%22,false,4,4,Id,OPEN,Label,OPEN,Amount,DECIMAL_COMMA,Due,DAY_FIRST,20,1,d0a7a51d,1172,40,76d93498,', NULL);
INSERT INTO public.orders VALUES
	(1, 'row; 1', 1.25, '2024-03-25'),
	(2, 'row; 2', 2.25, '2024-03-25'),
	(4, 'row; 4', 4.25, '2024-03-25'),
	(5, 'row; 5', 5.25, '2024-03-25'),
	(6, 'row; 6', 6.25, '2024-03-25'),
	(7, 'row; 7', 7.25, '2024-03-25'),
	(8, 'row; 8', 8.25, '2024-03-25'),
	(23, 'row; 23', 23.25, '2024-03-25'),
	(24, 'row; 24', 24.25, '2024-03-25'),
	(25, 'row; 25', 25.25, '2024-03-25'),
	(26, 'row; 26', 26.25, '2024-03-25');
INSERT INTO public.sale VALUES
	('north', '2024-03-25 08:00:00', 1, 1.50, 0.1, false),
	('north', '2024-03-25 09:30:00', 2, 3.00, 0.2, false),
	('north', '2024-03-25 09:30:00', 3, 4.50, 0.3, true),
	('north', '2024-03-25 11:00:00', 4, 6.00, 0.4, false),
	('north', '2024-03-25 11:00:00', 5, 7.50, 0.5, false),
	('north', '2024-03-25 12:30:00', 6, 9.00, 0.6, true),
	('north', '2024-03-25 12:30:00', 7, 10.50, 0.7, false),
	('north', '2024-03-25 14:00:00', 8, 12.00, 0.8, false),
	('north', '2024-03-25 14:00:00', 9, 13.50, 0.9, true),
	('north', '2024-03-25 15:30:00', 10, 15.00, 1, false),
	('north', '2024-03-25 15:30:00', 11, 16.50, 1.1, false),
	('north', '2024-03-25 17:00:00', 12, 18.00, 1.2, true),
	('north', '2024-03-25 17:00:00', 13, 19.50, 1.3, false),
	('north', '2024-03-25 18:30:00', 14, 21.00, 1.4, false),
	('north', '2024-03-25 18:30:00', 15, 22.50, 1.5, true),
	('north', '2024-03-25 20:00:00', 16, 24.00, 1.6, false),
	('north', '2024-03-25 20:00:00', 17, 25.50, 1.7, false),
	('north', '2024-03-25 21:30:00', 18, 27.00, 1.8, true),
	('north', '2024-03-25 21:30:00', 19, 28.50, 1.9, false),
	('north', '2024-03-25 23:00:00', 20, 30.00, 2, false),
	('south', '2024-03-25 23:00:00', 21, 31.50, 2.1, true),
	('south', '2024-03-26 00:30:00', 22, 33.00, 2.2, false),
	('south', '2024-03-26 00:30:00', 23, 34.50, 2.3, false),
	('south', '2024-03-26 02:00:00', 24, 36.00, 2.4, true),
	('south', '2024-03-26 02:00:00', 25, 37.50, 2.5, false),
	('south', '2024-03-26 03:30:00', 26, 39.00, 2.6, false),
	('south', '2024-03-26 03:30:00', 27, 40.50, 2.7, true),
	('south', '2024-03-26 05:00:00', 28, 42.00, 2.8, false),
	('south', '2024-03-26 05:00:00', 29, 43.50, 2.9, false),
	('south', '2024-03-26 06:30:00', 30, 45.00, 3, true),
	('south', '2024-03-26 06:30:00', 31, 46.50, 3.1, false),
	('south', '2024-03-26 08:00:00', 32, 48.00, 3.2, false),
	('south', '2024-03-26 08:00:00', 33, 49.50, 3.3, true),
	('south', '2024-03-26 09:30:00', 34, 51.00, 3.4, false),
	('south', '2024-03-26 09:30:00', 35, 52.50, 3.5, false),
	('south', '2024-03-26 11:00:00', 36, 54.00, 3.6, true),
	('south', '2024-03-26 11:00:00', 37, 55.50, 3.7, false),
	('south', '2024-03-26 12:30:00', 38, 57.00, 3.8, false),
	('south', '2024-03-26 12:30:00', 39, 58.50, 3.9, true),
	('south', '2024-03-26 14:00:00', 40, 60.00, 4, false);
INSERT INTO public.sale_copy VALUES
	('north', '2024-03-25 08:00:00', 1, 1.50, 0.1, false),
	('north', '2024-03-25 09:30:00', 2, 3.00, 0.2, false),
	('north', '2024-03-25 11:00:00', 4, 6.00, 0.4, false),
	('north', '2024-03-25 11:00:00', 5, 7.50, 0.5, false),
	('north', '2024-03-25 12:30:00', 6, 9.00, 0.6, true),
	('north', '2024-03-25 12:30:00', 7, 10.50, 0.7, false),
	('north', '2024-03-25 14:00:00', 8, 12.00, 0.8, false),
	('south', '2024-03-26 00:30:00', 23, 34.50, 2.3, false),
	('south', '2024-03-26 02:00:00', 24, 36.00, 2.4, true),
	('south', '2024-03-26 02:00:00', 25, 37.50, 2.5, false),
	('south', '2024-03-26 03:30:00', 26, 39.00, 2.6, false);
SELECT pg_catalog.setval('public.batch_job_execution_seq', 3, true);
SELECT pg_catalog.setval('public.batch_job_instance_seq', 3, true);
SELECT pg_catalog.setval('public.batch_step_execution_seq', 3, true);
ALTER TABLE ONLY public.batch_job_execution_context
    ADD CONSTRAINT batch_job_execution_context_pkey PRIMARY KEY (job_execution_id);
ALTER TABLE ONLY public.batch_job_execution
    ADD CONSTRAINT batch_job_execution_pkey PRIMARY KEY (job_execution_id);
ALTER TABLE ONLY public.batch_job_instance
    ADD CONSTRAINT batch_job_instance_pkey PRIMARY KEY (job_instance_id);
ALTER TABLE ONLY public.batch_step_execution_context
    ADD CONSTRAINT batch_step_execution_context_pkey PRIMARY KEY (step_execution_id);
ALTER TABLE ONLY public.batch_step_execution
    ADD CONSTRAINT batch_step_execution_pkey PRIMARY KEY (step_execution_id);
ALTER TABLE ONLY public.cb_job_owner
    ADD CONSTRAINT cb_job_owner_pkey PRIMARY KEY (owner_key);
ALTER TABLE ONLY public.cb_leader_node
    ADD CONSTRAINT cb_leader_node_pkey PRIMARY KEY (election, node_id);
ALTER TABLE ONLY public.cb_leader
    ADD CONSTRAINT cb_leader_pkey PRIMARY KEY (election);
ALTER TABLE ONLY public.cb_leader_task
    ADD CONSTRAINT cb_leader_task_pkey PRIMARY KEY (election, task);
ALTER TABLE ONLY public.cb_node
    ADD CONSTRAINT cb_node_pkey PRIMARY KEY (node_id);
ALTER TABLE ONLY public.cb_partition
    ADD CONSTRAINT cb_partition_pkey PRIMARY KEY (run_id, partition_no);
ALTER TABLE ONLY public.cb_piece
    ADD CONSTRAINT cb_piece_pkey PRIMARY KEY (run_id, partition_no, first_row, piece_no);
ALTER TABLE ONLY public.cb_reject
    ADD CONSTRAINT cb_reject_pkey PRIMARY KEY (run_id, partition_no, reject_no, member_no);
ALTER TABLE ONLY public.cb_schedule
    ADD CONSTRAINT cb_schedule_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY public.cb_schema
    ADD CONSTRAINT cb_schema_pkey PRIMARY KEY (module_name);
ALTER TABLE ONLY public.cb_step_run
    ADD CONSTRAINT cb_step_run_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.batch_job_instance
    ADD CONSTRAINT job_inst_un UNIQUE (job_name, job_key);
ALTER TABLE ONLY public.sale
    ADD CONSTRAINT sale_pkey PRIMARY KEY (region, sold, n);
CREATE INDEX cb_batch_execution_instance ON public.batch_job_execution USING btree (job_instance_id, job_execution_id);
CREATE INDEX cb_batch_execution_status ON public.batch_job_execution USING btree (status, job_execution_id);
CREATE INDEX cb_batch_instance_count ON public.batch_job_instance USING btree (job_name);
CREATE INDEX cb_batch_instance_name ON public.batch_job_instance USING btree (job_name, job_instance_id);
CREATE INDEX cb_batch_params_execution ON public.batch_job_execution_params USING btree (job_execution_id);
CREATE INDEX cb_batch_step_execution ON public.batch_step_execution USING btree (job_execution_id);
CREATE INDEX cb_reject_age ON public.cb_reject USING btree (rejected_at);
ALTER TABLE ONLY public.batch_job_execution_context
    ADD CONSTRAINT job_exec_ctx_fk FOREIGN KEY (job_execution_id) REFERENCES public.batch_job_execution(job_execution_id);
ALTER TABLE ONLY public.batch_job_execution_params
    ADD CONSTRAINT job_exec_params_fk FOREIGN KEY (job_execution_id) REFERENCES public.batch_job_execution(job_execution_id);
ALTER TABLE ONLY public.batch_step_execution
    ADD CONSTRAINT job_exec_step_fk FOREIGN KEY (job_execution_id) REFERENCES public.batch_job_execution(job_execution_id);
ALTER TABLE ONLY public.batch_job_execution
    ADD CONSTRAINT job_inst_exec_fk FOREIGN KEY (job_instance_id) REFERENCES public.batch_job_instance(job_instance_id);
ALTER TABLE ONLY public.batch_step_execution_context
    ADD CONSTRAINT step_exec_ctx_fk FOREIGN KEY (step_execution_id) REFERENCES public.batch_step_execution(step_execution_id);
