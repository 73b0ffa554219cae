#include "batch.hpp"

#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

Table table_of(const Batch& batch, ByteString SignedRow::* field) {
    Table table;
    for (const SignedRow& row : batch) {
        table.push_back(row.*field);
    }
    return table;
}

} // namespace

ByteString scalar(const Engine& engine, int k) {
    ByteString bytes = k < 0 ? engine.order() : ByteString(engine.order().size());
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
        k += *byte;
        *byte = static_cast<std::uint8_t>(k);
        k >>= 8;
    }
    return bytes;
}

void Table::push_back(Bytes row) {
    bytes_.insert(bytes_.end(), row.begin(), row.end());
    offsets_.push_back(bytes_.size());
}

Batch vector_rows(const std::string& scheme, const std::string& call) {
    static const std::map<std::string, Status> statuses{
        {"VALID", Status::valid},
        {"MISMATCH", Status::mismatch},
        {"BAD_LENGTH", Status::bad_length},
        {"BAD_ENCODING", Status::bad_encoding},
        {"NOT_ON_CURVE", Status::not_on_curve},
        {"NOT_IN_SUBGROUP", Status::not_in_subgroup},
        {"INFINITY", Status::infinity},
    };
    static const std::map<std::string, Argument> culprits{
        {"none", Argument::none},
        {"pubkey", Argument::pubkey},
        {"signature", Argument::signature},
        {"proof", Argument::proof},
    };
    const std::string list = "/" + call + "/" + scheme;
    const bool has_proofs = call == "pop_verify";
    Batch batch;
    for (const Record& row : read_records(SIGNATURE_VECTORS, list)) {
        batch.push_back({row.at("name"), from_hex(row.at("pubkey")),
                         has_proofs ? ByteString() : from_hex(row.at("message")),
                         from_hex(row.at(has_proofs ? "proof" : "signature")),
                         statuses.at(row.at("status")), culprits.at(row.at("culprit"))});
    }
    return batch;
}

Batch rows_named(const Batch& batch, std::initializer_list<std::string_view> parts) {
    Batch chosen;
    for (const std::string_view part : parts) {
        const std::size_t before = chosen.size();
        std::ranges::copy_if(batch, std::back_inserter(chosen), [part](const SignedRow& row) {
            return row.name.find(part) != std::string::npos;
        });
        if (chosen.size() == before) {
            throw std::invalid_argument("no row is named " + std::string(part));
        }
    }
    return chosen;
}

Batch valid_rows(const std::string& scheme, std::size_t size) {
    const Batch valid = rows_named(vector_rows(scheme), {"valid, "});
    Batch batch;
    while (batch.size() < size) {
        batch.push_back(valid[batch.size() % valid.size()]);
    }
    return batch;
}

Batch distinct_rows(const std::string& scheme, std::size_t size) {
    const testing::Sample made = testing::sample(size, scheme, 0, options_for("cpu"));
    Batch batch;
    for (std::size_t row = 0; row < size; ++row) {
        const auto cell = [row](const Matrix& matrix) {
            return ByteString(matrix.column()[row].begin(), matrix.column()[row].end());
        };
        batch.push_back({"sampled", cell(made.pubkeys), cell(made.messages), cell(made.signatures),
                         Status::valid, Argument::none});
    }
    return batch;
}

Batch with_rows_at(Batch batch, std::size_t first, const Batch& rows) {
    for (const SignedRow& row : rows) {
        batch.at(first++) = row;
    }
    return batch;
}

Result verify(const Verifier& verifier, const Batch& batch, const Progress& progress) {
    return verifier.verify(table_of(batch, &SignedRow::pubkey).column(),
                           table_of(batch, &SignedRow::message).column(),
                           table_of(batch, &SignedRow::signature).column(), progress);
}

Result pop_verify(const Verifier& verifier, const Batch& batch) {
    return verifier.pop_verify(table_of(batch, &SignedRow::pubkey).column(),
                               table_of(batch, &SignedRow::signature).column());
}

void check_verdicts(const Result& result, const Batch& batch) {
    REQUIRE(result.status.size() == batch.size());
    for (std::size_t i = 0; i < batch.size(); ++i) {
        const SignedRow& row = batch[i];
        if (result.status[i] != row.status || result.culprit[i] != row.culprit) {
            FAIL_CHECK("row " << i << " (" << row.name << ") is \"" << result.reason(i)
                              << "\", and should be \"" << describe(row.status, row.culprit)
                              << "\"");
        }
    }
}

Options options_for(const std::string& device) {
    Options options;
    options.devices = {device};
    options.layout = "thread";
    options.threads = 1;
    return options;
}

PairGroups::PairGroups(const std::string& curve, const std::vector<Logarithms>& groups) {
    const Engine engine(curve, {}, options_for("cpu"));
    Table first;
    Table second;
    for (const Logarithms& group : groups) {
        int total = 0;
        for (const auto& [a, b] : group) {
            first.push_back(scalar(engine, a));
            second.push_back(scalar(engine, b));
            total += a * b;
        }
        offsets.push_back(offsets.back() + group.size());
        verdicts.push_back(total == 0 ? Status::valid : Status::mismatch);
    }
    g1 = engine.g1_mul(first.column());
    g2 = engine.g2_mul(second.column());
}

} // namespace pairwarp::test
