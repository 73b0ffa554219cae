// pairwarp._core: the C++ interface, one to one. The package checks and converts arguments first,
// and pairwarp/_core.pyi states the types.
#include "proofs.hpp"
#include "results.hpp"

namespace pairwarp::python {
namespace {

using Offsets = std::optional<Array<std::uint64_t>>;

Groups as_groups(const Offsets& offsets) {
    return offsets ? Groups(as_span(*offsets)) : std::nullopt;
}

void bind_columns(py::module_& module) {
    py::class_<HeldColumn>(module, "Column")
        .def_static("fixed", &HeldColumn::fixed)
        .def_static("variable", &HeldColumn::variable)
        .def_static("repeated", &HeldColumn::repeated)
        .def("with_nulls", &HeldColumn::with_nulls)
        .def("row", &HeldColumn::row)
        .def("copy", &HeldColumn::copy)
        .def("parts", &HeldColumn::parts)
        .def("__len__", [](const HeldColumn& column) { return column.view.size(); });
    py::class_<HeldLists>(module, "Lists")
        .def(
            py::init<const HeldColumn&, const Array<std::uint64_t>&, const Array<std::uint8_t>&>());
}

void bind_devices(py::module_& module) {
    py::class_<Options>(module, "Options")
        .def(py::init([](std::vector<std::string> ids, std::string layout, unsigned threads,
                         std::size_t max_memory) {
            Options options;
            options.devices = std::move(ids);
            options.layout = std::move(layout);
            options.threads = threads;
            options.max_memory = max_memory;
            options.warn = warn;
            return options;
        }));
    module.def("release_devices", [] {
        without_gil({}, [](const Progress&) {
            release_devices();
            return true;
        });
    });
    module.def("layouts", &layout_names);
    module.def("devices", [] {
        py::list rows;
        for (const auto& device : without_gil({}, [](const Progress&) { return devices(); })) {
            rows.append(py::make_tuple(device.id, device.name, device.usable, device.reason));
        }
        return rows;
    });
}

std::optional<Column> view_of(const HeldColumn* column) {
    return column != nullptr ? std::optional(column->view) : std::nullopt;
}

/// One binding for the two overloads that `check` calls: with a KeySet, and without.
template <typename Keys, typename Messages, typename Check>
auto checking(Check check) {
    return
        [check](const Verifier& self, const KeySet* set, const Keys& keys, const Messages& messages,
                const HeldColumn& signatures, const Callback& callback) {
            return run(callback, [&](const Progress& progress) {
                return set != nullptr
                           ? check(self, *set, keys.view, messages.view, signatures.view, progress)
                           : check(self, keys.view, messages.view, signatures.view, progress);
            });
        };
}

void bind_verifier(py::module_& module) {
    module.def("schemes", &schemes);
    py::class_<KeySet>(module, "KeySet")
        .def("__len__", &KeySet::size)
        .def("result",
             [](const KeySet& self, std::size_t first) { return to_python(self.result(first)); });
    py::class_<Verifier>(module, "Verifier")
        .def(py::init([](const std::string& scheme, std::optional<std::string> dst,
                         std::optional<std::string> pop_dst, unsigned security_bits,
                         bool allow_uncompressed, const Options& options) {
            const Released released;
            return Verifier(scheme,
                            {std::move(dst), std::move(pop_dst), security_bits, allow_uncompressed},
                            options);
        }))
        .def("scheme", &Verifier::scheme)
        .def("curve", &Verifier::curve)
        .def("for_job", &Verifier::for_job)
        .def("batch_rows",
             [](const Verifier& self) {
                 return without_gil({}, [&](const Progress&) { return self.batch_rows(); });
             })
        .def("verify",
             checking<HeldColumn, HeldColumn>(
                 [](const Verifier& self, const auto&... all) { return self.verify(all...); }))
        .def("aggregate_verify",
             checking<HeldLists, HeldLists>([](const Verifier& self, const auto&... all) {
                 return self.aggregate_verify(all...);
             }))
        .def("fast_aggregate_verify",
             checking<HeldLists, HeldColumn>([](const Verifier& self, const auto&... all) {
                 return self.fast_aggregate_verify(all...);
             }))
        .def("aggregate_signatures",
             [](const Verifier& self, const HeldLists& signatures, const Callback& callback) {
                 return run(callback, [&](const Progress& progress) {
                     return self.aggregate_signatures(signatures.view, progress);
                 });
             })
        .def("aggregate_pubkeys",
             [](const Verifier& self, const KeySet* set, const HeldLists& keys,
                const Callback& callback) {
                 return run(callback, [&](const Progress& progress) {
                     return set != nullptr ? self.aggregate_pubkeys(*set, keys.view, progress)
                                           : self.aggregate_pubkeys(keys.view, progress);
                 });
             })
        .def("recover",
             [](const Verifier& self, const HeldLists& shares, const HeldLists& ids,
                const Callback& callback) {
                 return run(callback, [&](const Progress& progress) {
                     return self.recover(shares.view, ids.view, progress);
                 });
             })
        .def("load_keys",
             [](const Verifier& self, const KeySet* earlier, const HeldColumn& pubkeys,
                const HeldColumn* proofs, const Callback& callback) {
                 return without_gil(callback, [&](const Progress& progress) {
                     return earlier != nullptr
                                ? self.load_keys(*earlier, pubkeys.view, view_of(proofs), progress)
                                : self.load_keys(pubkeys.view, view_of(proofs), progress);
                 });
             })
        .def("pop_verify", [](const Verifier& self, const HeldColumn& pubkeys,
                              const HeldColumn& proofs, const Callback& callback) {
            return run(callback, [&](const Progress& progress) {
                return self.pop_verify(pubkeys.view, proofs.view, progress);
            });
        });
    module.def("sample", [](std::size_t rows, const std::string& scheme, std::uint64_t seed,
                            const Options& options, const Callback& callback) {
        return run(callback, [&](const Progress& progress) {
            return testing::sample(rows, scheme, seed, options, progress);
        });
    });
}

template <auto method>
py::object multiply(const Engine& self, const HeldColumn& scalars, const HeldColumn* points,
                    const Callback& callback) {
    const auto bases = view_of(points);
    return run(callback, [&](const Progress& progress) {
        return (self.*method)(scalars.view, bases, progress);
    });
}

template <auto method>
py::object sum(const Engine& self, const HeldColumn& points, const Offsets& offsets, bool validate,
               const Callback& callback) {
    return run(callback, [&, groups = as_groups(offsets)](const Progress& progress) {
        return (self.*method)(points.view, groups, validate, progress);
    });
}

template <auto method>
py::object msm(const Engine& self, const HeldColumn& scalars, const HeldColumn& points,
               const Offsets& offsets, bool validate, const Callback& callback) {
    return run(callback, [&, groups = as_groups(offsets)](const Progress& progress) {
        return (self.*method)(scalars.view, points.view, groups, validate, progress);
    });
}

py::object gt_product(const Engine& self, const HeldColumn& values, const Offsets& offsets,
                      const Callback& callback) {
    return run(callback, [&, groups = as_groups(offsets)](const Progress& progress) {
        return self.gt_product(values.view, groups, progress);
    });
}

py::object gt_pow(const Engine& self, const HeldColumn& values, const HeldColumn& scalars,
                  const Callback& callback) {
    return run(callback, [&](const Progress& progress) {
        return self.gt_pow(values.view, scalars.view, progress);
    });
}

template <auto method>
py::object hash(const Engine& self, const HeldColumn& messages, const std::string& dst,
                const Callback& callback) {
    return run(callback, [&](const Progress& progress) {
        return (self.*method)(messages.view, as_bytes(dst), progress);
    });
}

void bind_engine(py::module_& module) {
    module.def("curves", &curves);
    module.def("keccak256", [](const HeldColumn& messages) {
        return run({}, [&](const Progress&) { return keccak256(messages.view); });
    });
    py::class_<Engine>(module, "Engine")
        .def(py::init(
            [](const std::string& curve, const std::string& encoding, const Options& options) {
                const Released released;
                return Engine(curve, encoding, options);
            }))
        .def("curve", &Engine::curve)
        .def("encoding", &Engine::encoding)
        .def("field_bytes", &Engine::field_bytes)
        .def("order", &Engine::order)
        .def("pairing",
             [](const Engine& self, const HeldColumn& g1, const HeldColumn& g2, bool validate,
                bool exact, const Callback& callback) {
                 return run(callback, [&](const Progress& progress) {
                     return self.pairing(g1.view, g2.view, {validate, exact}, progress);
                 });
             })
        .def("multi_pairing",
             [](const Engine& self, const HeldColumn& g1, const HeldColumn& g2,
                const Offsets& offsets, bool validate, bool exact, const Callback& callback) {
                 return run(callback, [&, groups = as_groups(offsets)](const Progress& progress) {
                     return self.multi_pairing(g1.view, g2.view, groups, {validate, exact},
                                               progress);
                 });
             })
        .def("pairing_check",
             [](const Engine& self, const HeldColumn& g1, const HeldColumn& g2,
                const Offsets& offsets, const Callback& callback) {
                 return run(callback, [&, groups = as_groups(offsets)](const Progress& progress) {
                     return self.pairing_check(g1.view, g2.view, groups, progress);
                 });
             })
        .def("miller_loop",
             [](const Engine& self, const HeldColumn& g1, const HeldColumn& g2, bool validate,
                const Callback& callback) {
                 return run(callback, [&](const Progress& progress) {
                     return self.miller_loop(g1.view, g2.view, validate, progress);
                 });
             })
        .def(
            "final_exponentiation",
            [](const Engine& self, const HeldColumn& values, bool exact, const Callback& callback) {
                return run(callback, [&](const Progress& progress) {
                    return self.final_exponentiation(values.view, exact, progress);
                });
            })
        .def("g1_mul", &multiply<&Engine::g1_mul>)
        .def("g2_mul", &multiply<&Engine::g2_mul>)
        .def("g1_sum", &sum<&Engine::g1_sum>)
        .def("g2_sum", &sum<&Engine::g2_sum>)
        .def("g1_msm", &msm<&Engine::g1_msm>)
        .def("g2_msm", &msm<&Engine::g2_msm>)
        .def("gt_product", &gt_product)
        .def("gt_pow", &gt_pow)
        .def("hash_to_g1", &hash<&Engine::hash_to_g1>)
        .def("hash_to_g2", &hash<&Engine::hash_to_g2>);
}

} // namespace
} // namespace pairwarp::python

PYBIND11_MODULE(_core, module) {
    using namespace pairwarp;
    pybind11::register_local_exception_translator(python::translate_error);
    module.attr("version") = PAIRWARP_VERSION;
    module.def("describe", [](std::uint8_t status, std::uint8_t culprit) {
        return describe(Status{status}, Argument{culprit});
    });
    python::bind_columns(module);
    python::bind_devices(module);
    python::bind_verifier(module);
    python::bind_engine(module);
    python::bind_proofs(module);
}
