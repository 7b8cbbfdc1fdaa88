; "xor terminates: each call lowers the measure"
(set-logic ALL)
(declare-const ?a Int)
(declare-const ?b Int)
(assert (not (=> (not (or (< ?a 0) (< ?b 0) (and (= ?a 0) (= ?b 0)))) (and (<= 0 (+ (div ?a 2) (div ?b 2))) (< (+ (div ?a 2) (div ?b 2)) (+ ?a ?b))))))
(check-sat)
