package pairwarp_test

import (
	"context"
	"encoding/hex"
	"fmt"
	"log"

	"pairwarp"
)

// This checks one signature against the message that was signed, and against another.
func Example() {
	pubkey, _ := hex.DecodeString("b9d6386fe0ab1c990ac3d7318dfdc80e089601e36ab4af52a22a813a9cd98d1c" +
		"885460e7b6138ae0e8f17cb1cbd50b56")
	signature, _ := hex.DecodeString("b191a225a1bb9136f8772b3eea373476b8fe999a52336efdf49c475d81c45c93" +
		"7d31086c790f76d30750389e2c4179b211dc8594ba24aa2a5d8549c246678d08" +
		"1ff17ed4eae8a590f24cd9a5d30f88d728559205a59a83e7059757c78e2e7a8e")

	verifier, err := pairwarp.NewVerifier("ethereum", pairwarp.Suite{}, pairwarp.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer verifier.Close()

	pubkeys := [][]byte{pubkey, pubkey}
	messages := [][]byte{[]byte("last"), []byte("first")}
	signatures := [][]byte{signature, signature}
	verdicts, err := verifier.Verify(context.Background(), pubkeys, messages, signatures)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdicts, verdicts.AllValid())
	// Output: [valid mismatch] false
}
