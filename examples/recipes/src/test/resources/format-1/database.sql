CREATE TABLE public.account (
    id bigint NOT NULL,
    fee numeric(12,2),
    balance numeric(12,2),
    version integer
);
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
CREATE TABLE public.billing_run (
    issued date,
    invoices bigint,
    billed numeric(16,2)
);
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
CREATE TABLE public.charge (
    id bigint NOT NULL,
    account_id bigint,
    amount numeric(12,2)
);
CREATE TABLE public.customer (
    id bigint NOT NULL,
    name character varying(60),
    email character varying(80),
    points integer,
    version integer
);
CREATE TABLE public.entry (
    id bigint NOT NULL,
    account bigint NOT NULL,
    booked date NOT NULL,
    amount numeric(12,2)
);
CREATE TABLE public.invoice (
    id bigint NOT NULL,
    account_id bigint,
    issued date,
    total numeric(12,2)
);
CREATE SEQUENCE public.invoice_seq
    START WITH 1
    INCREMENT BY 50
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.payment (
    partner character varying(20),
    sent date,
    reference bigint,
    amount numeric(12,2)
);
CREATE TABLE public.statement (
    account bigint,
    closing numeric(14,2)
);
CREATE TABLE public.statement_line (
    account bigint,
    entry_id bigint,
    amount numeric(12,2),
    balance numeric(14,2)
);
INSERT INTO public.account VALUES
	(4, 0.00, 0.00, 0),
	(6, 10.00, 0.00, 0),
	(7, 15.00, 0.00, 0),
	(8, 0.00, 0.00, 0),
	(11, 15.00, 0.00, 0),
	(12, 0.00, 0.00, 0),
	(1, 5.00, 5.06, 1),
	(2, 10.00, 10.15, 1),
	(3, 15.00, 15.24, 1),
	(5, 5.00, 5.42, 1),
	(9, 5.00, 5.78, 1),
	(10, 10.00, 10.87, 1);
INSERT INTO public.batch_job_execution VALUES
	(10, 3, 11, '2027-01-03 14:59:45.887886', '2027-01-03 14:59:45.896819', '2027-01-03 14:59:48.785282', 'STOPPED', 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.802406'),
	(13, 3, 15, '2027-01-03 14:59:46.153254', '2027-01-03 14:59:46.156477', '2027-01-03 14:59:48.78584', 'STOPPED', 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.803083'),
	(12, 3, 13, '2027-01-03 14:59:45.981936', '2027-01-03 14:59:45.986981', '2027-01-03 14:59:48.784127', 'STOPPED', 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.802725'),
	(6, 3, 6, '2027-01-03 14:59:45.840038', '2027-01-03 14:59:45.84505', '2027-01-03 14:59:48.812055', 'STOPPED', 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.815976'),
	(1, 3, 1, '2027-01-03 14:59:45.785063', '2027-01-03 14:59:45.810511', '2027-01-03 14:59:48.848041', 'STOPPED', 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.851108');
INSERT INTO public.batch_job_execution_context VALUES
	(12, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAAAx3CAAAABAAAAABdAANYmF0Y2gudmVyc2lvbnQABTYuMS4xeA==', NULL),
	(13, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAAAx3CAAAABAAAAABdAANYmF0Y2gudmVyc2lvbnQABTYuMS4xeA==', NULL),
	(10, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAAAx3CAAAABAAAAABdAANYmF0Y2gudmVyc2lvbnQABTYuMS4xeA==', NULL),
	(6, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAAAx3CAAAABAAAAABdAANYmF0Y2gudmVyc2lvbnQABTYuMS4xeA==', NULL),
	(1, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAAAx3CAAAABAAAAABdAANYmF0Y2gudmVyc2lvbnQABTYuMS4xeA==', NULL);
INSERT INTO public.batch_job_execution_params VALUES
	(1, 'file', 'java.lang.String', 'target/stored-sample/payments.csv', 'Y'),
	(1, 'run', 'java.lang.String', 'stored', 'Y'),
	(6, 'run', 'java.lang.String', 'stored', 'Y'),
	(10, 'run', 'java.lang.String', 'stored', 'Y'),
	(10, 'day', 'java.lang.String', '2027-01-31', 'Y'),
	(12, 'bonus', 'java.lang.String', '100', 'Y'),
	(12, 'run', 'java.lang.String', 'stored', 'Y'),
	(13, 'file', 'java.lang.String', 'target/stored-sample/entries.csv', 'Y'),
	(13, 'run', 'java.lang.String', 'stored', 'Y');
INSERT INTO public.batch_job_instance VALUES
	(1, 0, 'partner', '6477f4638fac5d8d6498df7ff7c02b95'),
	(6, 0, 'ledger', 'e2b1214e28d3bad9833cb30e278299f5'),
	(11, 0, 'billing', '2c5b6ba62d3f6249d29c07c8bac2a883'),
	(13, 0, 'fix', 'a55c302b22c58295a650d2dae75caef6'),
	(15, 0, 'export', '9a6b17ab0bbfc07b23672b4832a21c98');
INSERT INTO public.batch_step_execution VALUES
	(6, 9, 'addPoints', 12, '2027-01-03 14:59:46.001543', '2027-01-03 14:59:46.006299', '2027-01-03 14:59:48.761096', 'STOPPED', 3, 6, 0, 6, 0, 0, 0, 0, 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.776525'),
	(5, 8, 'bill', 10, '2027-01-03 14:59:45.932044', '2027-01-03 14:59:45.934569', '2027-01-03 14:59:48.762613', 'STOPPED', 3, 6, 0, 6, 0, 0, 0, 0, 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.774766'),
	(7, 8, 'entries', 13, '2027-01-03 14:59:46.175336', '2027-01-03 14:59:46.200322', '2027-01-03 14:59:48.767594', 'STOPPED', 3, 6, 0, 6, 0, 0, 0, 0, 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.777778'),
	(3, 9, 'statements', 6, '2027-01-03 14:59:45.908268', '2027-01-03 14:59:45.911582', '2027-01-03 14:59:48.798302', 'STOPPED', 4, 5, 0, 5, 0, 0, 0, 0, 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.806445'),
	(2, 9, 'payments', 1, '2027-01-03 14:59:45.851926', '2027-01-03 14:59:45.857784', '2027-01-03 14:59:48.841676', 'STOPPED', 3, 6, 0, 6, 0, 0, 0, 0, 'STOPPED', 'org.springframework.batch.core.job.JobInterruptedException', '2027-01-03 14:59:48.844809');
INSERT INTO public.batch_step_execution_context VALUES
	(6, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAABh3CAAAACAAAAAQdAAUY2x1c3RlcmJvb3N0LnBsYW5uZWRzcgAOamF2YS5sYW5nLkxvbmc7i+SQzI8j3wIAAUoABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAAAAAAZ0ABJjbHVzdGVyYm9vc3QucGFnZXNzcQB+AAA/QAAAAAAABncIAAAACAAAAAV0AAVjb3VudHNxAH4AAwAAAAAAAAADdAAJaGlzdG9ncmFtc3IAE2phdmEudXRpbC5BcnJheUxpc3R4gdIdmcdhnQMAAUkABHNpemV4cAAAAAJ3BAAAAAJzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAAAk9zcQB+AAMAAAAAAAAAAnhzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAABuRzcQB+AAMAAAAAAAAAAXh4dAAGbWljcm9zc3EAfgADAAAAAAAAC8R0AAVmaXJzdHNxAH4ACwAAAAN3BAAAAANzcQB+AAsAAAADdwQAAAADcQB+ABJxAH4AD3NxAH4AAwAAAAAAAAc9eHNxAH4ACwAAAAN3BAAAAANxAH4AD3EAfgAPc3EAfgADAAAAAAAAAiV4c3EAfgALAAAAA3cEAAAAA3EAfgAJcQB+AA9zcQB+AAMAAAAAAAACYnh4dAAHc2xvd2VzdHNxAH4ACwAAAAN3BAAAAANzcQB+AAsAAAADdwQAAAADcQB+ABJxAH4AD3NxAH4AAwAAAAAAAAc9eHNxAH4ACwAAAAN3BAAAAANxAH4ACXEAfgAPc3EAfgADAAAAAAAAAmJ4c3EAfgALAAAAA3cEAAAAA3EAfgAPcQB+AA9zcQB+AAMAAAAAAAACJXh4eHQAFWNsdXN0ZXJib29zdC5wcm9ncmVzc3NyABBqYXZhLmxhbmcuRG91YmxlgLPCSilr+wQCAAFEAAV2YWx1ZXhxAH4ABD+pmZmZmZmadAASY2x1c3RlcmJvb3N0LnNwYW5zdABtMSAwIG5vZGUxIDE3OTg5ODgzODYxNDAgMTc5ODk4ODM4ODc2MCA0IEZJUlNUIFJFTEVBU0VECjIgMSBub2RlMSAxNzk4OTg4Mzg4MzQwIDE3OTg5ODgzODg3NjAgMiBTUExJVCBSRUxFQVNFRHQAEmNsdXN0ZXJib29zdC5ub2Rlc3NyABFqYXZhLnV0aWwuVHJlZU1hcAzB9j4tJWrmAwABTAAKY29tcGFyYXRvcnQAFkxqYXZhL3V0aWwvQ29tcGFyYXRvcjt4cHB3BAAAAAF0AAVub2RlMXEAfgAFeHQAEWNsdXN0ZXJib29zdC50aW1lc3IAF2phdmEudXRpbC5MaW5rZWRIYXNoTWFwNMBOXBBswPsCAAFaAAthY2Nlc3NPcmRlcnhxAH4AAD9AAAAAAAAMdwgAAAAQAAAABHQABHJlYWRzcQB+AAMAAAAAAAAADnQAB3Byb2Nlc3NzcQB+AAMAAAAAAAAAAHQABXdyaXRlcQB+AAl0AAZjb21taXRzcQB+AAMAAAAAAAAAN3gAdAATY2x1c3RlcmJvb3N0LmZlbmNlZHNyABFqYXZhLmxhbmcuQm9vbGVhbs0gcoDVnPruAgABWgAFdmFsdWV4cAF0ABRjbHVzdGVyYm9vc3Quc2FtcGxlc3QAfzE3OTg5ODgzODYwNTggMAoxNzk4OTg4Mzg2NTAzIDIKMTc5ODk4ODM4NzAwNiAyCjE3OTg5ODgzODc0MTIgMgoxNzk4OTg4Mzg3ODIzIDIKMTc5ODk4ODM4ODIzNCA0CjE3OTg5ODgzODg2NDMgNgoxNzk4OTg4Mzg4NzYwIDZ0ABdjbHVzdGVyYm9vc3QucGFydGl0aW9uc3NxAH4AMD9AAAAAAAAMdwgAAAAQAAAAAnQAATFzcQB+AAMAAAAAAAAABHQAATJxAH4AD3gAdAATY2x1c3RlcmJvb3N0LmxpbWl0c3QAE3JhdGU9MS4wJnBhcnRpdGlvbnN0ABljbHVzdGVyYm9vc3Quc3BhbnNMZWZ0T3V0cQB+ADV0ABBjbHVzdGVyYm9vc3QucnVudAAkYjNkNWY5MjUtYjA0Mi00YzMyLWJlN2MtNDQxYWU0ZTE1ZmYwdAAWY2x1c3RlcmJvb3N0LnRha2VvdmVyc3EAfgA1dAANYmF0Y2gudmVyc2lvbnQABTYuMS4xdAAUY2x1c3RlcmJvb3N0LnJlamVjdHNxAH4ANXQAE2NsdXN0ZXJib29zdC50b3RhbHNzcQB+ADA/QAAAAAAAAHcIAAAAEAAAAAB4AHg=', NULL),
	(3, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAABh3CAAAACAAAAAQdAAUY2x1c3RlcmJvb3N0LnBsYW5uZWRzcgAOamF2YS5sYW5nLkxvbmc7i+SQzI8j3wIAAUoABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAAAAAAN0ABJjbHVzdGVyYm9vc3QucGFnZXNzcQB+AAA/QAAAAAAABncIAAAACAAAAAV0AAVjb3VudHNxAH4AAwAAAAAAAAAEdAAJaGlzdG9ncmFtc3IAE2phdmEudXRpbC5BcnJheUxpc3R4gdIdmcdhnQMAAUkABHNpemV4cAAAAAN3BAAAAANzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAABb5zcQB+AAMAAAAAAAAAAXhzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAACERzcQB+AAMAAAAAAAAAAnhzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAAWHVxAH4AD3h4dAAGbWljcm9zc3EAfgADAAAAAAAAacp0AAVmaXJzdHNxAH4ACwAAAAR3BAAAAARzcQB+AAsAAAADdwQAAAADcQB+AA9zcQB+AAMAAAAAAAAACnNxAH4AAwAAAAAAAFNdeHNxAH4ACwAAAAN3BAAAAANxAH4AEnEAfgAac3EAfgADAAAAAAAABiZ4c3EAfgALAAAAA3cEAAAAA3EAfgAFc3EAfgADAAAAAAAAABRzcQB+AAMAAAAAAAAH33hzcQB+AAsAAAADdwQAAAADcQB+AAlxAH4AGnNxAH4AAwAAAAAAAAhoeHh0AAdzbG93ZXN0c3EAfgALAAAAA3cEAAAAA3NxAH4ACwAAAAN3BAAAAANxAH4AD3EAfgAac3EAfgADAAAAAAAAU114c3EAfgALAAAAA3cEAAAAA3EAfgAJcQB+ABpzcQB+AAMAAAAAAAAIaHhzcQB+AAsAAAADdwQAAAADcQB+AAVxAH4AH3NxAH4AAwAAAAAAAAffeHh4dAAVY2x1c3RlcmJvb3N0LnByb2dyZXNzc3IAEGphdmEubGFuZy5Eb3VibGWAs8JKKWv7BAIAAUQABXZhbHVleHEAfgAEP9qqqqqqqqt0ABJjbHVzdGVyYm9vc3Quc3BhbnN0AG0xIDAgbm9kZTEgMTc5ODk4ODM4NjExNiAxNzk4OTg4Mzg4Nzk4IDQgRklSU1QgUkVMRUFTRUQKMiAxIG5vZGUxIDE3OTg5ODgzODcyNTcgMTc5ODk4ODM4ODc5OCAxIFNQTElUIFJFTEVBU0VEdAASY2x1c3RlcmJvb3N0Lm5vZGVzc3IAEWphdmEudXRpbC5UcmVlTWFwDMH2Pi0lauYDAAFMAApjb21wYXJhdG9ydAAWTGphdmEvdXRpbC9Db21wYXJhdG9yO3hwcHcEAAAAAXQABW5vZGUxc3EAfgADAAAAAAAAAAV4dAARY2x1c3RlcmJvb3N0LnRpbWVzcgAXamF2YS51dGlsLkxpbmtlZEhhc2hNYXA0wE5cEGzA+wIAAVoAC2FjY2Vzc09yZGVyeHEAfgAAP0AAAAAAAAx3CAAAABAAAAAEdAAEcmVhZHNxAH4AAwAAAAAAAAAmdAAHcHJvY2Vzc3NxAH4AAwAAAAAAAAAAdAAFd3JpdGVzcQB+AAMAAAAAAAAAQ3QABmNvbW1pdHNxAH4AAwAAAAAAAAAOeAB0ABNjbHVzdGVyYm9vc3QuZmVuY2Vkc3IAEWphdmEubGFuZy5Cb29sZWFuzSBygNWc+u4CAAFaAAV2YWx1ZXhwAXQAFGNsdXN0ZXJib29zdC5zYW1wbGVzdAB/MTc5ODk4ODM4NjA1MCAwCjE3OTg5ODgzODY1MzUgMQoxNzk4OTg4Mzg2OTUxIDEKMTc5ODk4ODM4NzM2MCAzCjE3OTg5ODgzODc3NjcgMwoxNzk4OTg4Mzg4MTc0IDUKMTc5ODk4ODM4ODU4MyA1CjE3OTg5ODgzODg3OTggNXQAF2NsdXN0ZXJib29zdC5wYXJ0aXRpb25zc3EAfgA3P0AAAAAAAAx3CAAAABAAAAACdAABMXEAfgAJdAABMnEAfgAPeAB0ABNjbHVzdGVyYm9vc3QubGltaXRzdAATcmF0ZT0xLjAmcGFydGl0aW9uc3QAGWNsdXN0ZXJib29zdC5zcGFuc0xlZnRPdXRxAH4APHQAEGNsdXN0ZXJib29zdC5ydW50ACRmNTMzMDgyNi0xMDg0LTRkNDAtYjBjNS0xOTU2MGQ2ZGQwMjJ0ABZjbHVzdGVyYm9vc3QudGFrZW92ZXJzcQB+ADx0AA1iYXRjaC52ZXJzaW9udAAFNi4xLjF0ABRjbHVzdGVyYm9vc3QucmVqZWN0c3EAfgA8dAATY2x1c3RlcmJvb3N0LnRvdGFs ...', 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAABh3CAAAACAAAAAQdAAUY2x1c3RlcmJvb3N0LnBsYW5uZWRzcgAOamF2YS5sYW5nLkxvbmc7i+SQzI8j3wIAAUoABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAAAAAAN0ABJjbHVzdGVyYm9vc3QucGFnZXNzcQB+AAA/QAAAAAAABncIAAAACAAAAAV0AAVjb3VudHNxAH4AAwAAAAAAAAAEdAAJaGlzdG9ncmFtc3IAE2phdmEudXRpbC5BcnJheUxpc3R4gdIdmcdhnQMAAUkABHNpemV4cAAAAAN3BAAAAANzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAABb5zcQB+AAMAAAAAAAAAAXhzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAACERzcQB+AAMAAAAAAAAAAnhzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAAWHVxAH4AD3h4dAAGbWljcm9zc3EAfgADAAAAAAAAacp0AAVmaXJzdHNxAH4ACwAAAAR3BAAAAARzcQB+AAsAAAADdwQAAAADcQB+AA9zcQB+AAMAAAAAAAAACnNxAH4AAwAAAAAAAFNdeHNxAH4ACwAAAAN3BAAAAANxAH4AEnEAfgAac3EAfgADAAAAAAAABiZ4c3EAfgALAAAAA3cEAAAAA3EAfgAFc3EAfgADAAAAAAAAABRzcQB+AAMAAAAAAAAH33hzcQB+AAsAAAADdwQAAAADcQB+AAlxAH4AGnNxAH4AAwAAAAAAAAhoeHh0AAdzbG93ZXN0c3EAfgALAAAAA3cEAAAAA3NxAH4ACwAAAAN3BAAAAANxAH4AD3EAfgAac3EAfgADAAAAAAAAU114c3EAfgALAAAAA3cEAAAAA3EAfgAJcQB+ABpzcQB+AAMAAAAAAAAIaHhzcQB+AAsAAAADdwQAAAADcQB+AAVxAH4AH3NxAH4AAwAAAAAAAAffeHh4dAAVY2x1c3RlcmJvb3N0LnByb2dyZXNzc3IAEGphdmEubGFuZy5Eb3VibGWAs8JKKWv7BAIAAUQABXZhbHVleHEAfgAEP9qqqqqqqqt0ABJjbHVzdGVyYm9vc3Quc3BhbnN0AG0xIDAgbm9kZTEgMTc5ODk4ODM4NjExNiAxNzk4OTg4Mzg4Nzk4IDQgRklSU1QgUkVMRUFTRUQKMiAxIG5vZGUxIDE3OTg5ODgzODcyNTcgMTc5ODk4ODM4ODc5OCAxIFNQTElUIFJFTEVBU0VEdAASY2x1c3RlcmJvb3N0Lm5vZGVzc3IAEWphdmEudXRpbC5UcmVlTWFwDMH2Pi0lauYDAAFMAApjb21wYXJhdG9ydAAWTGphdmEvdXRpbC9Db21wYXJhdG9yO3hwcHcEAAAAAXQABW5vZGUxc3EAfgADAAAAAAAAAAV4dAARY2x1c3RlcmJvb3N0LnRpbWVzcgAXamF2YS51dGlsLkxpbmtlZEhhc2hNYXA0wE5cEGzA+wIAAVoAC2FjY2Vzc09yZGVyeHEAfgAAP0AAAAAAAAx3CAAAABAAAAAEdAAEcmVhZHNxAH4AAwAAAAAAAAAmdAAHcHJvY2Vzc3NxAH4AAwAAAAAAAAAAdAAFd3JpdGVzcQB+AAMAAAAAAAAAQ3QABmNvbW1pdHNxAH4AAwAAAAAAAAAOeAB0ABNjbHVzdGVyYm9vc3QuZmVuY2Vkc3IAEWphdmEubGFuZy5Cb29sZWFuzSBygNWc+u4CAAFaAAV2YWx1ZXhwAXQAFGNsdXN0ZXJib29zdC5zYW1wbGVzdAB/MTc5ODk4ODM4NjA1MCAwCjE3OTg5ODgzODY1MzUgMQoxNzk4OTg4Mzg2OTUxIDEKMTc5ODk4ODM4NzM2MCAzCjE3OTg5ODgzODc3NjcgMwoxNzk4OTg4Mzg4MTc0IDUKMTc5ODk4ODM4ODU4MyA1CjE3OTg5ODgzODg3OTggNXQAF2NsdXN0ZXJib29zdC5wYXJ0aXRpb25zc3EAfgA3P0AAAAAAAAx3CAAAABAAAAACdAABMXEAfgAJdAABMnEAfgAPeAB0ABNjbHVzdGVyYm9vc3QubGltaXRzdAATcmF0ZT0xLjAmcGFydGl0aW9uc3QAGWNsdXN0ZXJib29zdC5zcGFuc0xlZnRPdXRxAH4APHQAEGNsdXN0ZXJib29zdC5ydW50ACRmNTMzMDgyNi0xMDg0LTRkNDAtYjBjNS0xOTU2MGQ2ZGQwMjJ0ABZjbHVzdGVyYm9vc3QudGFrZW92ZXJzcQB+ADx0AA1iYXRjaC52ZXJzaW9udAAFNi4xLjF0ABRjbHVzdGVyYm9vc3QucmVqZWN0c3EAfgA8dAATY2x1c3RlcmJvb3N0LnRvdGFsc3NxAH4ANz9AAAAAAAAAdwgAAAAQAAAAAHgAeA=='),
	(2, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAABh3CAAAACAAAAAQdAAUY2x1c3RlcmJvb3N0LnBsYW5uZWRzcgAOamF2YS5sYW5nLkxvbmc7i+SQzI8j3wIAAUoABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAAAAAAJ0ABJjbHVzdGVyYm9vc3QucGFnZXNzcQB+AAA/QAAAAAAABncIAAAACAAAAAV0AAVjb3VudHNxAH4AAwAAAAAAAAADdAAJaGlzdG9ncmFtc3IAE2phdmEudXRpbC5BcnJheUxpc3R4gdIdmcdhnQMAAUkABHNpemV4cAAAAAJ3BAAAAAJzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAAAexxAH4ABXhzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAACexzcQB+AAMAAAAAAAAAAXh4dAAGbWljcm9zc3EAfgADAAAAAAAADZB0AAVmaXJzdHNxAH4ACwAAAAN3BAAAAANzcQB+AAsAAAADdwQAAAADcQB+ABFxAH4ABXNxAH4AAwAAAAAAAAmweHNxAH4ACwAAAAN3BAAAAANxAH4ABXEAfgAFc3EAfgADAAAAAAAAAfp4c3EAfgALAAAAA3cEAAAAA3EAfgAJcQB+AAVzcQB+AAMAAAAAAAAB5nh4dAAHc2xvd2VzdHNxAH4ACwAAAAN3BAAAAANzcQB+AAsAAAADdwQAAAADcQB+ABFxAH4ABXNxAH4AAwAAAAAAAAmweHNxAH4ACwAAAAN3BAAAAANxAH4ABXEAfgAFc3EAfgADAAAAAAAAAfp4c3EAfgALAAAAA3cEAAAAA3EAfgAJcQB+AAVzcQB+AAMAAAAAAAAB5nh4eHQAFWNsdXN0ZXJib29zdC5wcm9ncmVzc3NyABBqYXZhLmxhbmcuRG91YmxlgLPCSilr+wQCAAFEAAV2YWx1ZXhxAH4ABD+pY3Ah2erYdAASY2x1c3RlcmJvb3N0LnNwYW5zdABtMSAwIG5vZGUxIDE3OTg5ODgzODYyMTUgMTc5ODk4ODM4ODg0MSA0IEZJUlNUIFJFTEVBU0VECjIgMSBub2RlMSAxNzk4OTg4Mzg4MzI5IDE3OTg5ODgzODg4NDEgMiBTUExJVCBSRUxFQVNFRHQAEmNsdXN0ZXJib29zdC5ub2Rlc3NyABFqYXZhLnV0aWwuVHJlZU1hcAzB9j4tJWrmAwABTAAKY29tcGFyYXRvcnQAFkxqYXZhL3V0aWwvQ29tcGFyYXRvcjt4cHB3BAAAAAF0AAVub2RlMXNxAH4AAwAAAAAAAAAGeHQAEWNsdXN0ZXJib29zdC50aW1lc3IAF2phdmEudXRpbC5MaW5rZWRIYXNoTWFwNMBOXBBswPsCAAFaAAthY2Nlc3NPcmRlcnhxAH4AAD9AAAAAAAAMdwgAAAAQAAAABHQABHJlYWRzcQB+AAMAAAAAAAAAB3QAB3Byb2Nlc3NzcQB+AAMAAAAAAAAAAHQABXdyaXRlc3EAfgADAAAAAAAAABV0AAZjb21taXRzcQB+AAMAAAAAAAAABHgAdAATY2x1c3RlcmJvb3N0LmZlbmNlZHNyABFqYXZhLmxhbmcuQm9vbGVhbs0gcoDVnPruAgABWgAFdmFsdWV4cAF0ABRjbHVzdGVyYm9vc3Quc2FtcGxlc3QAfzE3OTg5ODgzODYxMzIgMAoxNzk4OTg4Mzg2NTg1IDIKMTc5ODk4ODM4Njk5NiAyCjE3OTg5ODgzODc0MDggMgoxNzk4OTg4Mzg3ODE3IDIKMTc5ODk4ODM4ODIyNSA0CjE3OTg5ODgzODg2MzIgNgoxNzk4OTg4Mzg4ODQxIDZ0ABdjbHVzdGVyYm9vc3QucGFydGl0aW9uc3NxAH4AMD9AAAAAAAAMdwgAAAAQAAAAAnQAATFxAH4AOXQAATJxAH4ABXgAdAATY2x1c3RlcmJvb3N0LmxpbWl0c3QAE3JhdGU9MS4wJnBhcnRpdGlvbnN0ABljbHVzdGVyYm9vc3Quc3BhbnNMZWZ0T3V0cQB+ADV0ABBjbHVzdGVyYm9vc3QucnVudAAkYjhmYmUzMWQtZjViZC00MWM4LThkYjgtOGJhMTllOWI2ODE4dAAWY2x1c3RlcmJvb3N0LnRha2VvdmVyc3EAfgA1dAANYmF0Y2gudmVyc2lvbnQABTYuMS4xdAAUY2x1c3RlcmJvb3N0LnJlamVjdHNxAH4ANXQAE2NsdXN0ZXJib29zdC50b3RhbHNzcQB+ADA/QAAAAAAAAHcIAAAAEAAAAAB4AHg=', NULL),
	(7, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAABh3CAAAACAAAAAQdAAUY2x1c3RlcmJvb3N0LnBsYW5uZWRzcgAOamF2YS5sYW5nLkxvbmc7i+SQzI8j3wIAAUoABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAAAAAAd0ABJjbHVzdGVyYm9vc3QucGFnZXNzcQB+AAA/QAAAAAAABncIAAAACAAAAAV0AAVjb3VudHNxAH4AAwAAAAAAAAADdAAJaGlzdG9ncmFtc3IAE2phdmEudXRpbC5BcnJheUxpc3R4gdIdmcdhnQMAAUkABHNpemV4cAAAAAJ3BAAAAAJzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAAAk9zcQB+AAMAAAAAAAAAAnhzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAAGLBzcQB+AAMAAAAAAAAAAXh4dAAGbWljcm9zc3EAfgADAAAAAAAAHbh0AAVmaXJzdHNxAH4ACwAAAAN3BAAAAANzcQB+AAsAAAADdwQAAAADcQB+ABJxAH4AD3NxAH4AAwAAAAAAABjueHNxAH4ACwAAAAN3BAAAAANxAH4AD3EAfgAPc3EAfgADAAAAAAAAAoJ4c3EAfgALAAAAA3cEAAAAA3EAfgAJcQB+AA9zcQB+AAMAAAAAAAACSHh4dAAHc2xvd2VzdHNxAH4ACwAAAAN3BAAAAANzcQB+AAsAAAADdwQAAAADcQB+ABJxAH4AD3NxAH4AAwAAAAAAABjueHNxAH4ACwAAAAN3BAAAAANxAH4AD3EAfgAPc3EAfgADAAAAAAAAAoJ4c3EAfgALAAAAA3cEAAAAA3EAfgAJcQB+AA9zcQB+AAMAAAAAAAACSHh4eHQAFWNsdXN0ZXJib29zdC5wcm9ncmVzc3NyABBqYXZhLmxhbmcuRG91YmxlgLPCSilr+wQCAAFEAAV2YWx1ZXhxAH4ABD+pmZmZmZmadAASY2x1c3RlcmJvb3N0LnNwYW5zdABtMSAwIG5vZGUxIDE3OTg5ODgzODYzMTcgMTc5ODk4ODM4ODc2NyA0IEZJUlNUIFJFTEVBU0VECjIgMSBub2RlMSAxNzk4OTg4Mzg4NDU5IDE3OTg5ODgzODg3NjcgMiBTUExJVCBSRUxFQVNFRHQAEmNsdXN0ZXJib29zdC5ub2Rlc3NyABFqYXZhLnV0aWwuVHJlZU1hcAzB9j4tJWrmAwABTAAKY29tcGFyYXRvcnQAFkxqYXZhL3V0aWwvQ29tcGFyYXRvcjt4cHB3BAAAAAF0AAVub2RlMXNxAH4AAwAAAAAAAAAGeHQAEWNsdXN0ZXJib29zdC50aW1lc3IAF2phdmEudXRpbC5MaW5rZWRIYXNoTWFwNMBOXBBswPsCAAFaAAthY2Nlc3NPcmRlcnhxAH4AAD9AAAAAAAAMdwgAAAAQAAAABHQABHJlYWRzcQB+AAMAAAAAAAAACnQAB3Byb2Nlc3NzcQB+AAMAAAAAAAAAAHQABXdyaXRlcQB+AA90AAZjb21taXRzcQB+AAMAAAAAAAAACHgAdAATY2x1c3RlcmJvb3N0LmZlbmNlZHNyABFqYXZhLmxhbmcuQm9vbGVhbs0gcoDVnPruAgABWgAFdmFsdWV4cAF0ABRjbHVzdGVyYm9vc3Quc2FtcGxlc3QAbzE3OTg5ODgzODYyNTIgMAoxNzk4OTg4Mzg2NzIyIDIKMTc5ODk4ODM4NzEzNCAyCjE3OTg5ODgzODc1NDIgMgoxNzk4OTg4Mzg3OTQ5IDIKMTc5ODk4ODM4ODM1NyA0CjE3OTg5ODgzODg3NjcgNnQAF2NsdXN0ZXJib29zdC5wYXJ0aXRpb25zc3EAfgAxP0AAAAAAAAx3CAAAABAAAAACdAABMXNxAH4AAwAAAAAAAAAEdAABMnEAfgAPeAB0ABNjbHVzdGVyYm9vc3QubGltaXRzdAATcmF0ZT0xLjAmcGFydGl0aW9uc3QAGWNsdXN0ZXJib29zdC5zcGFuc0xlZnRPdXRxAH4ANnQAEGNsdXN0ZXJib29zdC5ydW50ACRiZTMyNDViYS03ZWViLTQyN2EtOTJjNy1lMmQ1OWRhZjczZTZ0ABZjbHVzdGVyYm9vc3QudGFrZW92ZXJzcQB+ADZ0AA1iYXRjaC52ZXJzaW9udAAFNi4xLjF0ABRjbHVzdGVyYm9vc3QucmVqZWN0c3EAfgA2dAATY2x1c3RlcmJvb3N0LnRvdGFsc3NxAH4AMT9AAAAAAAAMdwgAAAAQAAAAAXQABmFtb3VudHQABy01MjYuNTB4AHg=', NULL),
	(5, 'rO0ABXNyABFqYXZhLnV0aWwuSGFzaE1hcAUH2sHDFmDRAwACRgAKbG9hZEZhY3RvckkACXRocmVzaG9sZHhwP0AAAAAAABh3CAAAACAAAAAQdAAUY2x1c3RlcmJvb3N0LnBsYW5uZWRzcgAOamF2YS5sYW5nLkxvbmc7i+SQzI8j3wIAAUoABXZhbHVleHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAAAAAAV0ABJjbHVzdGVyYm9vc3QucGFnZXNzcQB+AAA/QAAAAAAABncIAAAACAAAAAV0AAVjb3VudHNxAH4AAwAAAAAAAAADdAAJaGlzdG9ncmFtc3IAE2phdmEudXRpbC5BcnJheUxpc3R4gdIdmcdhnQMAAUkABHNpemV4cAAAAAN3BAAAAANzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAADklzcQB+AAMAAAAAAAAAAXhzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAAAHaBxAH4AD3hzcQB+AAsAAAACdwQAAAACc3EAfgADAAAAAAABCCFxAH4AD3h4dAAGbWljcm9zc3EAfgADAAAAAAABQIh0AAVmaXJzdHNxAH4ACwAAAAN3BAAAAANzcQB+AAsAAAADdwQAAAADcQB+AA9zcQB+AAMAAAAAAAAAAnNxAH4AAwAAAAAAARUQeHNxAH4ACwAAAAN3BAAAAANxAH4AGXEAfgAZc3EAfgADAAAAAAAAHCl4c3EAfgALAAAAA3cEAAAAA3EAfgAJcQB+ABlzcQB+AAMAAAAAAAAPT3h4dAAHc2xvd2VzdHNxAH4ACwAAAAN3BAAAAANzcQB+AAsAAAADdwQAAAADcQB+AA9xAH4AGXNxAH4AAwAAAAAAARUQeHNxAH4ACwAAAAN3BAAAAANxAH4AGXEAfgAZc3EAfgADAAAAAAAAHCl4c3EAfgALAAAAA3cEAAAAA3EAfgAJcQB+ABlzcQB+AAMAAAAAAAAPT3h4eHQAFWNsdXN0ZXJib29zdC5wcm9ncmVzc3NyABBqYXZhLmxhbmcuRG91YmxlgLPCSilr+wQCAAFEAAV2YWx1ZXhxAH4ABD/lVVVVVVVVdAASY2x1c3RlcmJvb3N0LnNwYW5zdAA2MSAwIG5vZGUxIDE3OTg5ODgzODY2MDAgMTc5ODk4ODM4ODc2MiA0IEZJUlNUIFJFTEVBU0VEdAASY2x1c3RlcmJvb3N0Lm5vZGVzc3IAEWphdmEudXRpbC5UcmVlTWFwDMH2Pi0lauYDAAFMAApjb21wYXJhdG9ydAAWTGphdmEvdXRpbC9Db21wYXJhdG9yO3hwcHcEAAAAAXQABW5vZGUxc3EAfgADAAAAAAAAAAZ4dAARY2x1c3RlcmJvb3N0LnRpbWVzcgAXamF2YS51dGlsLkxpbmtlZEhhc2hNYXA0wE5cEGzA+wIAAVoAC2FjY2Vzc09yZGVyeHEAfgAAP0AAAAAAAAx3CAAAABAAAAAEdAAEcmVhZHNxAH4AAwAAAAAAAABSdAAHcHJvY2Vzc3EAfgAPdAAFd3JpdGVzcQB+AAMAAAAAAAAAQHQABmNvbW1pdHEAfgAZeAB0ABNjbHVzdGVyYm9vc3QuZmVuY2Vkc3IAEWphdmEubGFuZy5Cb29sZWFuzSBygNWc+u4CAAFaAAV2YWx1ZXhwAXQAFGNsdXN0ZXJib29zdC5zYW1wbGVzdABvMTc5ODk4ODM4NjU0NCAwCjE3OTg5ODgzODY5OTggMgoxNzk4OTg4Mzg3NDEwIDIKMTc5ODk4ODM4NzgyNCAyCjE3OTg5ODgzODgyMzYgMgoxNzk4OTg4Mzg4NjQzIDQKMTc5ODk4ODM4ODc2MiA2dAAXY2x1c3RlcmJvb3N0LnBhcnRpdGlvbnNzcQB+ADM/QAAAAAAADHcIAAAAEAAAAAJ0AAExc3EAfgADAAAAAAAAAAR0AAEycQB+ABl4AHQAE2NsdXN0ZXJib29zdC5saW1pdHN0ABNyYXRlPTEuMCZwYXJ0aXRpb25zdAAZY2x1c3RlcmJvb3N0LnNwYW5zTGVmdE91dHNxAH4AAwAAAAAAAAAAdAAQY2x1c3RlcmJvb3N0LnJ1bnQAJDEzMTFkYjYxLTVhODgtNGMzNC1hYjQ4LWM4M2MyNTQxYTY3ZHQAFmNsdXN0ZXJib29zdC50YWtlb3ZlcnNxAH4ASHQADWJhdGNoLnZlcnNpb250AAU2LjEuMXQAFGNsdXN0ZXJib29zdC5yZWplY3RzcQB+AEh0ABNjbHVzdGVyYm9vc3QudG90YWxzc3EAfgAzP0AAAAAAAAx3CAAAABAAAAACdAAIaW52b2ljZXN0AAE2dAAGYmlsbGVkdAAFNTIuNTJ4AHg=', NULL);
INSERT INTO public.cb_job_owner VALUES
	('billing:2c5b6ba62d3f6249d29c07c8bac2a883', 'recipes', 'billing', 11, 10, 10, NULL, 'node1', 'c17c829c-74a4-400a-93c7-355f7798f086', 'PASS', 0, 0, 1798988385895, 1798788388805, 25, 0),
	('export:9a6b17ab0bbfc07b23672b4832a21c98', 'recipes', 'export', 15, 13, 13, NULL, 'node1', 'f409f80d-d949-41c9-a05f-cee001db66b8', 'PASS', 0, 0, 1798988386156, 1798788388806, 25, 0),
	('fix:a55c302b22c58295a650d2dae75caef6', 'recipes', 'fix', 13, 12, 12, NULL, 'node1', '6f76abfe-c26c-4710-8c8e-bf6f1adcdb12', 'PASS', 0, 0, 1798988385984, 1798788388806, 27, 0),
	('ledger:e2b1214e28d3bad9833cb30e278299f5', 'recipes', 'ledger', 6, 6, 6, NULL, 'node1', '000b2443-396d-4d34-9187-242a619fd80b', 'PASS', 0, 0, 1798988385843, 1798788388818, 27, 0),
	('partner:6477f4638fac5d8d6498df7ff7c02b95', 'recipes', 'partner', 1, 1, 1, NULL, 'node1', 'a230512d-a614-4aaa-b9e7-fe45dc6c765b', 'PASS', 0, 0, 1798988385804, 1798788388858, 27, 0);
INSERT INTO public.cb_node VALUES
	('518ed42f-1938-41ef-bd47-27116cc33be0', 'recipes', 'node1', '127.0.0.1', 47500, 'MIIBRjCB7gIBATAKBggqhkjOPQQDAjAvMS0wKwYDVQQDEyRiZjRkOTVlZC05MDkyLTQ5MjUtYTlhZi01MzUwMmU2NTczYzgwIBcNNzAwMTAxMDAwMDAwWhgPOTk5OTEyMzEyMzU5NTlaMC8xLTArBgNVBAMTJGJmNGQ5NWVkLTkwOTItNDkyNS1hOWFmLTUzNTAyZTY1NzNjODBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABGVuZqAKDLIQ2VrUQjqAGnofrOBfFzM+5y5G7xFuWKzi5S7IIqNmLRbq0/rv/Z7Hi3zUkQADb+vmhLKaqZ+EILswCgYIKoZIzj0EAwIDRwAwRAIgGE0lBauGlIl89WKB2li+D6q1gf9B7X0zs354c6+qlfQCIG0BWb7gh2UiWszMo/3Ab8G8tkva02XWzQ3lVarvXMuR', 1798788384180, 1798788388724, 3000, 1);
INSERT INTO public.cb_partition VALUES
	('1311db61-5a88-4c34-ab48-c83c2541a67d', 2, 1, 'FREE', 5, 2, 4, 0, NULL, 0, NULL, 0, 0, 'id=10', NULL, 2, 2, 1, 2, 3982480, 37600, 3339170, 0, 0, 0, 0, 'billed=16.65&invoices=2', 'node1=2', '1,3919,1,1,1,2,3919,1,2,3919,45,1', NULL, 2),
	('b3d5f925-b042-4c32-be7c-441ae4e15ff0', 1, 0, 'FREE', 6, 3, 7, 0, NULL, 0, NULL, 0, 0, '4,', '61,', 4, 4, 2, 4, 13683790, 14230, 3215610, 55081750, 0, 0, 0, '', 'node1=4', '2,2402,2,2,1,2,1853,2,2,549,1,2,1853,2,2,549,35,1,41,1', NULL, 2),
	('b3d5f925-b042-4c32-be7c-441ae4e15ff0', 2, 1, 'FREE', 6, 2, 4, 0, NULL, 0, NULL, 0, 0, '63,', '120,', 2, 2, 1, 2, 657210, 4370, 225550, 0, 0, 0, 0, '', 'node1=2', '1,610,1,1,1,2,610,1,2,610,35,1', NULL, 2),
	('be3245ba-7eeb-427a-92c7-e2d59daf73e6', 2, 1, 'FREE', 7, 2, 4, 0, NULL, 0, NULL, 0, 0, '63,', NULL, 2, 2, 1, 2, 971780, 9710, 590000, 0, 0, 0, 0, 'amount=-167.50', 'node1=2', '1,584,1,1,1,2,584,1,2,584,35,1', NULL, 2),
	('be3245ba-7eeb-427a-92c7-e2d59daf73e6', 1, 0, 'FREE', 7, 3, 7, 0, NULL, 0, NULL, 0, 0, '4,', '61,', 4, 4, 2, 4, 10017700, 43510, 1692800, 8404300, 0, 0, 0, 'amount=-359.00', 'node1=4', '2,7024,2,2,1,2,6382,2,2,642,1,2,6382,2,2,642,35,1,48,1', NULL, 2),
	('f5330826-1084-4d40-b0c5-19560d6dd022', 2, 1, 'FREE', 3, 2, 3, 0, NULL, 0, NULL, 0, 0, '7,', NULL, 1, 1, 1, 10, 0, 0, 0, 0, 0, 0, 0, '', 'node1=1', '1,2152,1,1,1,10,2152,1,10,2152,42,1', NULL, 2),
	('f5330826-1084-4d40-b0c5-19560d6dd022', 1, 0, 'FREE', 3, 3, 6, 0, NULL, 0, NULL, 0, 0, '3,', '6,', 4, 4, 3, 40, 38315430, 142920, 67359790, 14316580, 0, 0, 0, '', 'node1=4', '3,24930,3,3,1,10,21341,2,10,1574,3,20,2015,1,10,21341,3,20,2015,2,10,1574,40,1,42,1,55,1', NULL, 2),
	('b8fbe31d-f5bd-41c8-8db8-8ba19e9b6818', 2, 1, 'FREE', 2, 2, 3, 0, NULL, 0, NULL, 0, 0, '64', NULL, 2, 2, 1, 2, 0, 0, 0, 0, 0, 0, 0, '', 'node1=2', '1,486,1,1,1,2,486,1,2,486,34,1', NULL, 2),
	('b8fbe31d-f5bd-41c8-8db8-8ba19e9b6818', 1, 0, 'FREE', 2, 3, 5, 0, NULL, 0, NULL, 0, 0, '5', '62', 4, 4, 2, 4, 7229950, 116280, 21271670, 4066480, 0, 0, 0, '', 'node1=4', '2,2986,2,2,1,2,2480,2,2,506,1,2,2480,2,2,506,34,1,43,1', NULL, 2),
	('1311db61-5a88-4c34-ab48-c83c2541a67d', 1, 0, 'FREE', 5, 3, 7, 0, NULL, 0, NULL, 0, 0, 'id=5', 'id=7', 4, 4, 2, 4, 78783450, 1375350, 61507120, 2836710, 0, 0, 0, 'invoices=4&billed=35.87', 'node1=4', '2,78137,2,2,1,2,70928,2,2,7209,1,2,70928,2,2,7209,49,1,61,1', NULL, 2);
INSERT INTO public.cb_piece VALUES
	('be3245ba-7eeb-427a-92c7-e2d59daf73e6', 1, 0, 0, '\x312c312c323032372d30312d30322c2d38392e39300a322c322c323032372d30312d30332c2d38392e38300a'),
	('be3245ba-7eeb-427a-92c7-e2d59daf73e6', 1, 2, 0, '\x332c332c323032372d30312d30342c2d38392e37300a342c342c323032372d30312d30352c2d38392e36300a'),
	('be3245ba-7eeb-427a-92c7-e2d59daf73e6', 2, 0, 0, '\x36322c322c323032372d30312d30352c2d38332e38300a36332c332c323032372d30312d30362c2d38332e37300a');
INSERT INTO public.cb_schema VALUES
	('cluster-boost-ignite', 1),
	('batch-cluster', 1),
	('batch-steps', 1);
INSERT INTO public.cb_step_run VALUES
	('f5330826-1084-4d40-b0c5-19560d6dd022', 'ledger', 'statements', 3, 1, 0, 120, 'account%2C+booked%2C+id+as+Long%2C+LocalDate%2C+Long,-1791322871,', NULL),
	('b3d5f925-b042-4c32-be7c-441ae4e15ff0', 'fix', 'addPoints', 6, 1, 0, 120, 'id+as+Long,39808548,', NULL),
	('b8fbe31d-f5bd-41c8-8db8-8ba19e9b6818', 'partner', 'payments', 2, 1, 0, 121, 'payments.csv,1243,UTF-8,true,122,NORTH%2C2027-01-31%2C,120%2C72.60%2C,122,%2C,%22,false,3,3,type,OPEN,reference,OPEN,amount,DECIMAL_POINT,19,1,c7ea3b8f,1224,121,13215bfd,', NULL),
	('be3245ba-7eeb-427a-92c7-e2d59daf73e6', 'export', 'entries', 7, 1, 0, 120, 'id+as+Long,-1791322871,', NULL),
	('1311db61-5a88-4c34-ab48-c83c2541a67d', 'billing', 'bill', 5, 1, 0, 9, '', NULL);
INSERT INTO public.charge VALUES
	(1, 1, 0.01),
	(2, 1, 0.02),
	(3, 1, 0.03),
	(4, 2, 0.04),
	(5, 2, 0.05),
	(6, 2, 0.06),
	(7, 3, 0.07),
	(8, 3, 0.08),
	(9, 3, 0.09),
	(10, 4, 0.10),
	(11, 4, 0.11),
	(12, 4, 0.12),
	(13, 5, 0.13),
	(14, 5, 0.14),
	(15, 5, 0.15),
	(16, 6, 0.16),
	(17, 6, 0.17),
	(18, 6, 0.18),
	(19, 7, 0.19),
	(20, 7, 0.20),
	(21, 7, 0.21),
	(22, 8, 0.22),
	(23, 8, 0.23),
	(24, 8, 0.24),
	(25, 9, 0.25),
	(26, 9, 0.26),
	(27, 9, 0.27),
	(28, 10, 0.28),
	(29, 10, 0.29),
	(30, 10, 0.30),
	(31, 11, 0.31),
	(32, 11, 0.32),
	(33, 11, 0.33),
	(34, 12, 0.34),
	(35, 12, 0.35),
	(36, 12, 0.36);
INSERT INTO public.customer VALUES
	(5, 'Customer 5', 'user5@example.com', 5, 0),
	(6, 'Customer 6', 'user6@example.com', 6, 0),
	(7, 'Customer 7', 'user7@example.com', 7, 0),
	(8, 'Customer 8', 'user8@example.com', 8, 0),
	(9, 'Customer 9', 'user9@example.com', 9, 0),
	(10, 'Customer 10', 'USER10@example.com', 10, 0),
	(11, 'Customer 11', 'user11@example.com', 11, 0),
	(12, 'Customer 12', 'user12@example.com', 12, 0),
	(13, 'Customer 13', 'user13@example.com', 13, 0),
	(14, 'Customer 14', 'user14@example.com', 14, 0),
	(15, 'Customer 15', 'user15@example.com', 15, 0),
	(16, 'Customer 16', 'user16@example.com', 16, 0),
	(17, 'Customer 17', 'user17@example.com', 17, 0),
	(18, 'Customer 18', 'user18@example.com', 18, 0),
	(19, 'Customer 19', 'user19@example.com', 19, 0),
	(20, 'Customer 20', 'USER20@example.com', 20, 0),
	(21, 'Customer 21', 'user21@example.com', 21, 0),
	(22, 'Customer 22', 'user22@example.com', 22, 0),
	(23, 'Customer 23', 'user23@example.com', 23, 0),
	(24, 'Customer 24', 'user24@example.com', 24, 0),
	(25, 'Customer 25', 'user25@example.com', 25, 0),
	(26, 'Customer 26', 'user26@example.com', 26, 0),
	(27, 'Customer 27', 'user27@example.com', 27, 0),
	(28, 'Customer 28', 'user28@example.com', 28, 0),
	(29, 'Customer 29', 'user29@example.com', 29, 0),
	(30, 'Customer 30', 'USER30@example.com', 30, 0),
	(31, 'Customer 31', 'user31@example.com', 31, 0),
	(32, 'Customer 32', 'user32@example.com', 32, 0),
	(33, 'Customer 33', 'user33@example.com', 33, 0),
	(34, 'Customer 34', 'user34@example.com', 34, 0),
	(35, 'Customer 35', 'user35@example.com', 35, 0),
	(36, 'Customer 36', 'user36@example.com', 36, 0),
	(37, 'Customer 37', 'user37@example.com', 37, 0),
	(38, 'Customer 38', 'user38@example.com', 38, 0),
	(39, 'Customer 39', 'user39@example.com', 39, 0),
	(40, 'Customer 40', 'USER40@example.com', 40, 0),
	(41, 'Customer 41', 'user41@example.com', 41, 0),
	(42, 'Customer 42', 'user42@example.com', 42, 0),
	(43, 'Customer 43', 'user43@example.com', 43, 0),
	(44, 'Customer 44', 'user44@example.com', 44, 0),
	(45, 'Customer 45', 'user45@example.com', 45, 0),
	(46, 'Customer 46', 'user46@example.com', 46, 0),
	(47, 'Customer 47', 'user47@example.com', 47, 0),
	(48, 'Customer 48', 'user48@example.com', 48, 0),
	(49, 'Customer 49', 'user49@example.com', 49, 0),
	(50, 'Customer 50', 'USER50@example.com', 50, 0),
	(51, 'Customer 51', 'user51@example.com', 51, 0),
	(52, 'Customer 52', 'user52@example.com', 52, 0),
	(53, 'Customer 53', 'user53@example.com', 53, 0),
	(54, 'Customer 54', 'user54@example.com', 54, 0),
	(55, 'Customer 55', 'user55@example.com', 55, 0),
	(56, 'Customer 56', 'user56@example.com', 56, 0),
	(57, 'Customer 57', 'user57@example.com', 57, 0),
	(58, 'Customer 58', 'user58@example.com', 58, 0),
	(59, 'Customer 59', 'user59@example.com', 59, 0),
	(60, 'Customer 60', 'USER60@example.com', 60, 0),
	(61, 'Customer 61', 'user61@example.com', 61, 0),
	(64, 'Customer 64', 'user64@example.com', 64, 0),
	(65, 'Customer 65', 'user65@example.com', 65, 0),
	(66, 'Customer 66', 'user66@example.com', 66, 0),
	(67, 'Customer 67', 'user67@example.com', 67, 0),
	(68, 'Customer 68', 'user68@example.com', 68, 0),
	(69, 'Customer 69', 'user69@example.com', 69, 0),
	(70, 'Customer 70', 'USER70@example.com', 70, 0),
	(71, 'Customer 71', 'user71@example.com', 71, 0),
	(72, 'Customer 72', 'user72@example.com', 72, 0),
	(73, 'Customer 73', 'user73@example.com', 73, 0),
	(74, 'Customer 74', 'user74@example.com', 74, 0),
	(75, 'Customer 75', 'user75@example.com', 75, 0),
	(76, 'Customer 76', 'user76@example.com', 76, 0),
	(77, 'Customer 77', 'user77@example.com', 77, 0),
	(78, 'Customer 78', 'user78@example.com', 78, 0),
	(79, 'Customer 79', 'user79@example.com', 79, 0),
	(80, 'Customer 80', 'USER80@example.com', 80, 0),
	(81, 'Customer 81', 'user81@example.com', 81, 0),
	(82, 'Customer 82', 'user82@example.com', 82, 0),
	(83, 'Customer 83', 'user83@example.com', 83, 0),
	(84, 'Customer 84', 'user84@example.com', 84, 0),
	(85, 'Customer 85', 'user85@example.com', 85, 0),
	(86, 'Customer 86', 'user86@example.com', 86, 0),
	(87, 'Customer 87', 'user87@example.com', 87, 0),
	(88, 'Customer 88', 'user88@example.com', 88, 0),
	(89, 'Customer 89', 'user89@example.com', 89, 0),
	(90, 'Customer 90', 'USER90@example.com', 90, 0),
	(91, 'Customer 91', 'user91@example.com', 91, 0),
	(92, 'Customer 92', 'user92@example.com', 92, 0),
	(93, 'Customer 93', 'user93@example.com', 93, 0),
	(94, 'Customer 94', 'user94@example.com', 94, 0),
	(95, 'Customer 95', 'user95@example.com', 95, 0),
	(96, 'Customer 96', 'user96@example.com', 96, 0),
	(97, 'Customer 97', 'user97@example.com', 97, 0),
	(98, 'Customer 98', 'user98@example.com', 98, 0),
	(99, 'Customer 99', 'user99@example.com', 99, 0),
	(100, '=cmd 100', 'USER100@example.com', 100, 0),
	(101, 'Customer 101', 'user101@example.com', 101, 0),
	(102, 'Customer 102', 'user102@example.com', 102, 0),
	(103, 'Customer 103', 'user103@example.com', 103, 0),
	(104, 'Customer 104', 'user104@example.com', 104, 0),
	(105, 'Customer 105', 'user105@example.com', 105, 0),
	(106, 'Customer 106', 'user106@example.com', 106, 0),
	(3, 'Customer 3', 'user3@example.com', 103, 0),
	(4, 'Customer 4', 'user4@example.com', 104, 0),
	(62, 'Customer 62', 'user62@example.com', 162, 0),
	(63, 'Customer 63', 'user63@example.com', 163, 0),
	(107, 'Customer 107', 'user107@example.com', 107, 0),
	(108, 'Customer 108', 'user108@example.com', 108, 0),
	(109, 'Customer 109', 'user109@example.com', 109, 0),
	(110, 'Customer 110', 'USER110@example.com', 110, 0),
	(111, 'Customer 111', 'user111@example.com', 111, 0),
	(112, 'Customer 112', 'user112@example.com', 112, 0),
	(113, 'Customer 113', 'user113@example.com', 113, 0),
	(114, 'Customer 114', 'user114@example.com', 114, 0),
	(115, 'Customer 115', 'user115@example.com', 115, 0),
	(116, 'Customer 116', 'user116@example.com', 116, 0),
	(117, 'Customer 117', 'user117@example.com', 117, 0),
	(118, 'Customer 118', 'user118@example.com', 118, 0),
	(119, 'Customer 119', 'user119@example.com', 119, 0),
	(120, 'Customer 120', 'USER120@example.com', 120, 0),
	(1, 'Customer 1', 'user1@example.com', 101, 0),
	(2, 'Customer 2', 'user2@example.com', 102, 0);
INSERT INTO public.entry VALUES
	(1, 1, '2027-01-02', -89.90),
	(2, 2, '2027-01-03', -89.80),
	(3, 3, '2027-01-04', -89.70),
	(4, 4, '2027-01-05', -89.60),
	(5, 5, '2027-01-06', -89.50),
	(6, 6, '2027-01-07', -89.40),
	(7, 7, '2027-01-08', -89.30),
	(8, 8, '2027-01-09', -89.20),
	(9, 9, '2027-01-10', -89.10),
	(10, 10, '2027-01-11', -89.00),
	(11, 11, '2027-01-12', -88.90),
	(12, 0, '2027-01-13', -88.80),
	(13, 1, '2027-01-14', -88.70),
	(14, 2, '2027-01-15', -88.60),
	(15, 3, '2027-01-16', -88.50),
	(16, 4, '2027-01-17', -88.40),
	(17, 5, '2027-01-18', -88.30),
	(18, 6, '2027-01-19', -88.20),
	(19, 7, '2027-01-20', -88.10),
	(20, 8, '2027-01-21', -88.00),
	(21, 9, '2027-01-22', -87.90),
	(22, 10, '2027-01-23', -87.80),
	(23, 11, '2027-01-24', -87.70),
	(24, 0, '2027-01-25', -87.60),
	(25, 1, '2027-01-26', -87.50),
	(26, 2, '2027-01-27', -87.40),
	(27, 3, '2027-01-28', -87.30),
	(28, 4, '2027-01-29', -87.20),
	(29, 5, '2027-01-01', -87.10),
	(30, 6, '2027-01-02', -87.00),
	(31, 7, '2027-01-03', -86.90),
	(32, 8, '2027-01-04', -86.80),
	(33, 9, '2027-01-05', -86.70),
	(34, 10, '2027-01-06', -86.60),
	(35, 11, '2027-01-07', -86.50),
	(36, 0, '2027-01-08', -86.40),
	(37, 1, '2027-01-09', -86.30),
	(38, 2, '2027-01-10', -86.20),
	(39, 3, '2027-01-11', -86.10),
	(40, 4, '2027-01-12', -86.00),
	(41, 5, '2027-01-13', -85.90),
	(42, 6, '2027-01-14', -85.80),
	(43, 7, '2027-01-15', -85.70),
	(44, 8, '2027-01-16', -85.60),
	(45, 9, '2027-01-17', -85.50),
	(46, 10, '2027-01-18', -85.40),
	(47, 11, '2027-01-19', -85.30),
	(48, 0, '2027-01-20', -85.20),
	(49, 1, '2027-01-21', -85.10),
	(50, 2, '2027-01-22', -85.00),
	(51, 3, '2027-01-23', -84.90),
	(52, 4, '2027-01-24', -84.80),
	(53, 5, '2027-01-25', -84.70),
	(54, 6, '2027-01-26', -84.60),
	(55, 7, '2027-01-27', -84.50),
	(56, 8, '2027-01-28', -84.40),
	(57, 9, '2027-01-29', -84.30),
	(58, 10, '2027-01-01', -84.20),
	(59, 11, '2027-01-02', -84.10),
	(60, 0, '2027-01-03', -84.00),
	(61, 1, '2027-01-04', -83.90),
	(62, 2, '2027-01-05', -83.80),
	(63, 3, '2027-01-06', -83.70),
	(64, 4, '2027-01-07', -83.60),
	(65, 5, '2027-01-08', -83.50),
	(66, 6, '2027-01-09', -83.40),
	(67, 7, '2027-01-10', -83.30),
	(68, 8, '2027-01-11', -83.20),
	(69, 9, '2027-01-12', -83.10),
	(70, 10, '2027-01-13', -83.00),
	(71, 11, '2027-01-14', -82.90),
	(72, 0, '2027-01-15', -82.80),
	(73, 1, '2027-01-16', -82.70),
	(74, 2, '2027-01-17', -82.60),
	(75, 3, '2027-01-18', -82.50),
	(76, 4, '2027-01-19', -82.40),
	(77, 5, '2027-01-20', -82.30),
	(78, 6, '2027-01-21', -82.20),
	(79, 7, '2027-01-22', -82.10),
	(80, 8, '2027-01-23', -82.00),
	(81, 9, '2027-01-24', -81.90),
	(82, 10, '2027-01-25', -81.80),
	(83, 11, '2027-01-26', -81.70),
	(84, 0, '2027-01-27', -81.60),
	(85, 1, '2027-01-28', -81.50),
	(86, 2, '2027-01-29', -81.40),
	(87, 3, '2027-01-01', -81.30),
	(88, 4, '2027-01-02', -81.20),
	(89, 5, '2027-01-03', -81.10),
	(90, 6, '2027-01-04', -81.00),
	(91, 7, '2027-01-05', -80.90),
	(92, 8, '2027-01-06', -80.80),
	(93, 9, '2027-01-07', -80.70),
	(94, 10, '2027-01-08', -80.60),
	(95, 11, '2027-01-09', -80.50),
	(96, 0, '2027-01-10', -80.40),
	(97, 1, '2027-01-11', -80.30),
	(98, 2, '2027-01-12', -80.20),
	(99, 3, '2027-01-13', -80.10),
	(100, 4, '2027-01-14', -80.00),
	(101, 5, '2027-01-15', -79.90),
	(102, 6, '2027-01-16', -79.80),
	(103, 7, '2027-01-17', -79.70),
	(104, 8, '2027-01-18', -79.60),
	(105, 9, '2027-01-19', -79.50),
	(106, 10, '2027-01-20', -79.40),
	(107, 11, '2027-01-21', -79.30),
	(108, 0, '2027-01-22', -79.20),
	(109, 1, '2027-01-23', -79.10),
	(110, 2, '2027-01-24', -79.00),
	(111, 3, '2027-01-25', -78.90),
	(112, 4, '2027-01-26', -78.80),
	(113, 5, '2027-01-27', -78.70),
	(114, 6, '2027-01-28', -78.60),
	(115, 7, '2027-01-29', -78.50),
	(116, 8, '2027-01-01', -78.40),
	(117, 9, '2027-01-02', -78.30),
	(118, 10, '2027-01-03', -78.20),
	(119, 11, '2027-01-04', -78.10),
	(120, 0, '2027-01-05', -78.00);
INSERT INTO public.invoice VALUES
	(1, 1, '2027-01-31', 5.06),
	(2, 2, '2027-01-31', 10.15),
	(3, 3, '2027-01-31', 15.24),
	(4, 5, '2027-01-31', 5.42),
	(5, 9, '2027-01-31', 5.78),
	(6, 10, '2027-01-31', 10.87);
INSERT INTO public.payment VALUES
	('NORTH', '2027-01-31', 1, 0.01),
	('NORTH', '2027-01-31', 2, 0.02),
	('NORTH', '2027-01-31', 3, 0.03),
	('NORTH', '2027-01-31', 4, 0.04),
	('NORTH', '2027-01-31', 62, 0.62),
	('NORTH', '2027-01-31', 63, 0.63);
INSERT INTO public.statement VALUES
	(0, -834.00),
	(1, -845.00),
	(7, -839.00),
	(2, -844.00),
	(3, -843.00);
INSERT INTO public.statement_line VALUES
	(0, 60, -84.00, -84.00),
	(0, 120, -78.00, -162.00),
	(0, 36, -86.40, -248.40),
	(0, 96, -80.40, -328.80),
	(0, 12, -88.80, -417.60),
	(0, 72, -82.80, -500.40),
	(0, 48, -85.20, -585.60),
	(0, 108, -79.20, -664.80),
	(0, 24, -87.60, -752.40),
	(0, 84, -81.60, -834.00),
	(1, 1, -89.90, -89.90),
	(1, 61, -83.90, -173.80),
	(1, 37, -86.30, -260.10),
	(1, 97, -80.30, -340.40),
	(1, 13, -88.70, -429.10),
	(1, 73, -82.70, -511.80),
	(1, 49, -85.10, -596.90),
	(1, 109, -79.10, -676.00),
	(1, 25, -87.50, -763.50),
	(1, 85, -81.50, -845.00),
	(7, 31, -86.90, -86.90),
	(7, 91, -80.90, -167.80),
	(7, 7, -89.30, -257.10),
	(7, 67, -83.30, -340.40),
	(7, 43, -85.70, -426.10),
	(7, 103, -79.70, -505.80),
	(7, 19, -88.10, -593.90),
	(7, 79, -82.10, -676.00),
	(7, 55, -84.50, -760.50),
	(7, 115, -78.50, -839.00),
	(2, 2, -89.80, -89.80),
	(2, 62, -83.80, -173.60),
	(2, 38, -86.20, -259.80),
	(2, 98, -80.20, -340.00),
	(2, 14, -88.60, -428.60),
	(2, 74, -82.60, -511.20),
	(2, 50, -85.00, -596.20),
	(2, 110, -79.00, -675.20),
	(2, 26, -87.40, -762.60),
	(2, 86, -81.40, -844.00),
	(3, 87, -81.30, -81.30),
	(3, 3, -89.70, -171.00),
	(3, 63, -83.70, -254.70),
	(3, 39, -86.10, -340.80),
	(3, 99, -80.10, -420.90),
	(3, 15, -88.50, -509.40),
	(3, 75, -82.50, -591.90),
	(3, 51, -84.90, -676.80),
	(3, 111, -78.90, -755.70),
	(3, 27, -87.30, -843.00);
SELECT pg_catalog.setval('public.batch_job_execution_seq', 13, true);
SELECT pg_catalog.setval('public.batch_job_instance_seq', 15, true);
SELECT pg_catalog.setval('public.batch_step_execution_seq', 7, true);
SELECT pg_catalog.setval('public.invoice_seq', 51, true);
ALTER TABLE ONLY public.account
    ADD CONSTRAINT account_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.cb_node
    ADD CONSTRAINT cb_node_pkey PRIMARY KEY (node_id);
ALTER TABLE ONLY public.cb_partition
    ADD CONSTRAINT cb_partition_pkey PRIMARY KEY (run_id, partition_no);
ALTER TABLE ONLY public.cb_piece
    ADD CONSTRAINT cb_piece_pkey PRIMARY KEY (run_id, partition_no, first_row, piece_no);
ALTER TABLE ONLY public.cb_reject
    ADD CONSTRAINT cb_reject_pkey PRIMARY KEY (run_id, partition_no, reject_no, member_no);
ALTER TABLE ONLY public.cb_schema
    ADD CONSTRAINT cb_schema_pkey PRIMARY KEY (module_name);
ALTER TABLE ONLY public.cb_step_run
    ADD CONSTRAINT cb_step_run_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.charge
    ADD CONSTRAINT charge_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.customer
    ADD CONSTRAINT customer_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.entry
    ADD CONSTRAINT entry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.invoice
    ADD CONSTRAINT invoice_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.batch_job_instance
    ADD CONSTRAINT job_inst_un UNIQUE (job_name, job_key);
CREATE INDEX cb_reject_age ON public.cb_reject USING btree (rejected_at);
CREATE INDEX charge_account ON public.charge USING btree (account_id);
CREATE INDEX entry_account ON public.entry USING btree (account, booked, id);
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
