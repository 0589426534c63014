;; Old objects come to refer to young ones in every way that the language has.
; stress: 31
(define (show x) (display x) (newline))
(define (times n body) (cond ((> n 0) (body n) (times (- n 1) body))))
(define (sum items) (if (null? items) 0 (+ (car items) (sum (cdr items)))))

(define queue (list 0))
(define last queue)
(times 500 (lambda (n) (set-cdr! last (list n)) (set! last (cdr last))))
(show (sum queue)) ; prints: 125250

(times 100 (lambda (n) (set-car! queue (list n n))))
(show (car queue)) ; prints: (1 1)

(define table (make-vector 12000 '()))
(times 500 (lambda (n) (vector-set! table (* n 23) (list n 1))))
(define total 0)
(times 500 (lambda (n) (set! total (+ total (sum (vector-ref table (* n 23)))))))
(show (list total (vector-length table))) ; prints: (125750 12000)

(show (list (make-vector 0) (make-vector 2 '(x)))) ; prints: (#() #((x) (x)))
