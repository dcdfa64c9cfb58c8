create table sample_data (
    id           bigint primary key,
    name         varchar(100),
    "VALUE"      decimal(10, 2), -- a reserved word in H2
    status       varchar(50),
    created_date timestamp
);
